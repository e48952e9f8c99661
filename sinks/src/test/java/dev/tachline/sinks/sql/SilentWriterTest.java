package dev.tachline.sinks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.sinks.Engine;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** A process that is paused while it has PostgreSQL's turn to write does not keep it. */
class SilentWriterTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theNextWriterGoesOnAndThePausedWriteIsUndone(boolean whileSendingRows) throws SQLException {
    String url = Engine.POSTGRESQL.freshUrl(dir);
    try (Connection setUp = DriverManager.getConnection(url);
        Statement statement = setUp.createStatement()) {
      statement.execute("CREATE TABLE notes (note INTEGER)");
    }
    // Only a write that sends rows needs another's help, so the other is left to the server.
    try (Postgres paused =
            new Postgres(
                PostgresUrl.parse(url, null), Duration.ofSeconds(whileSendingRows ? 600 : 1));
        Postgres next =
            new Postgres(
                PostgresUrl.parse(url, null), Duration.ofSeconds(whileSendingRows ? 1 : 600))) {
      Connection silent = paused.beginWrite();
      if (whileSendingRows) {
        CopyIn rows =
            silent.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY notes FROM STDIN");
        rows.writeToCopy(new byte[] {'1', '\n'}, 0, 2);
        rows.flushCopy();
      }

      try (Connection connection = next.beginWrite()) {
        assertThat(new Transaction(next, connection, 0).number("SELECT count(*) FROM notes"))
            .isZero();
      }
    }
  }
}
