package dev.tachline.app.sink;

import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two sinks, each with connections of its own, on a PostgreSQL server that goes away. */
class PostgresOutageIT extends SinkFixture {
  @TempDir static Path data;
  private static TestDatabase server;

  @BeforeAll
  static void startServer() {
    server = Services.shared().newDatabase(data);
    server.start();
  }

  @AfterAll
  static void removeServer() {
    server.close();
  }

  @Override
  String url() {
    return server.url();
  }

  @Test
  void bothWaitAndNothingIsLostOrDoubled() {
    try (Store own = Store.open(url());
        SqlSink second =
            SqlSink.start(own, kafka, output.topics, output.wire, new SimpleMeterRegistry())) {
      SqlSink first = startSink();
      output.commit(50);
      awaitStored(first, 50);

      output.commit(50);
      server.stop();
      output.commit(50);
      PATIENTLY.until(() -> !first.isRunning() && !second.isRunning());
      server.start();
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
