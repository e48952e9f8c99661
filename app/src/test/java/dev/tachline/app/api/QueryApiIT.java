package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.api.QueriedServer.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.io.TempDir;

/** The query routes and the commands on top of them, against one real server. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class QueryApiIT {
  @TempDir static Path folder;
  private static QueriedServer server;

  @BeforeAll
  static void start() throws Exception {
    server = QueriedServer.start(folder);
  }

  @AfterAll
  static void stop() {
    server.process().close();
  }

  @Nested
  @Order(1)
  class EveryRoute extends EveryRouteChecks {
    EveryRoute() throws Exception {
      super(server);
    }
  }

  @Nested
  @Order(2)
  class Queries extends QueryChecks {
    Queries() {
      super(server);
    }
  }

  @Nested
  @Order(3)
  class Exports extends ExportChecks {
    Exports() {
      super(server, folder);
    }
  }

  /** These add a request. */
  @Nested
  @Order(4)
  class DeadLetters extends DeadLetterChecks {
    DeadLetters() {
      super(server, folder);
    }
  }

  @Nested
  @Order(5)
  class Stopped {
    @Test
    void theDatabaseGivesTheSameExportOnceTheServerLetsGoOfIt() throws Exception {
      String db = "jdbc:duckdb:" + folder.resolve("tachline-data/tachline.duckdb");
      Path direct = folder.resolve("direct.csv");
      String served = server.admin().get("/api/v1/export/requests").body();
      Run busy = QueriedServer.run("export", "--db", db, "--out", direct.toString());
      assertThat(busy.exitCode()).isEqualTo(1);
      assertThat(busy.err()).contains("--url");

      assertThat(server.process().terminate()).isZero();

      assertThat(QueriedServer.run("export", "--db", db, "--out", direct.toString()).exitCode())
          .isZero();
      assertThat(Files.readString(direct)).isEqualTo(served);
      assertThat(QueriedServer.run("export", "--db", db + "x").err()).contains("no such file");
      assertThat(server.command("export").err()).contains("Nothing is listening");
    }
  }
}
