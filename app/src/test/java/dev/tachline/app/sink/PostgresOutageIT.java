package dev.tachline.app.sink;

import dev.tachline.app.FreePort;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two sinks, each with connections of its own, on a PostgreSQL server that goes away. */
class PostgresOutageIT extends SinkFixture {
  @TempDir static Path data;
  private static final int PORT = FreePort.take();
  private static EmbeddedPostgres server;

  @BeforeAll
  static void startServer() throws IOException {
    server =
        EmbeddedPostgres.builder()
            .setPort(PORT)
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setPGStartupWait(Duration.ofMinutes(2))
            .start();
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @Override
  String url() {
    return "jdbc:postgresql://127.0.0.1:" + PORT + "/postgres?user=postgres";
  }

  @Test
  void bothWaitAndNothingIsLostOrDoubled() throws IOException {
    try (Store own = Store.open(url());
        SqlSink second =
            SqlSink.start(own, kafka, output.topics, output.wire, new SimpleMeterRegistry())) {
      SqlSink first = startSink();
      output.commit(50);
      awaitStored(first, 50);

      output.commit(50);
      stopServer();
      output.commit(50);
      PATIENTLY.until(() -> !first.isRunning() && !second.isRunning());
      startServer();
      PATIENTLY.until(store::isAvailable);
      PATIENTLY.until(() -> first.isRunning() && second.isRunning());
      awaitStored(first, 150);

      first.close();
      output.commit(50);
      awaitStored(second, 200);
    }
    assertEachStoredOnce(200);
  }
}
