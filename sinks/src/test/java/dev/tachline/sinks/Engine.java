package dev.tachline.sinks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** The databases that the store runs on. */
public enum Engine {
  DUCKDB,
  POSTGRESQL;

  private static final AtomicInteger SCHEMAS = new AtomicInteger();

  /** The URL of an empty store: a file in the folder, or a schema on the one shared server. */
  public String freshUrl(Path folder) {
    if (this == DUCKDB) {
      return "jdbc:duckdb:" + folder.resolve("tachline.duckdb");
    }
    String schema = "test" + SCHEMAS.incrementAndGet();
    onServer("CREATE SCHEMA " + schema);
    return serverUrl("postgres") + "&currentSchema=" + schema;
  }

  static String serverUrl(String database) {
    return "jdbc:postgresql://127.0.0.1:%d/%s?user=postgres"
        .formatted(Server.SHARED.getPort(), database);
  }

  static void onServer(String sql) {
    try (Connection connection = DriverManager.getConnection(serverUrl("postgres"));
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Starts on first use, and stops with the JVM. */
  private static final class Server {
    static final EmbeddedPostgres SHARED = start();

    private static EmbeddedPostgres start() {
      try {
        return EmbeddedPostgres.builder().setPGStartupWait(Duration.ofMinutes(2)).start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
