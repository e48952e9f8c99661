package dev.tachline.sinks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class FullDiskTest {
  @Test
  void aFullDiskIsWorthWaitingForAndADamagedFileIsNot() {
    try (Database database = Database.at("jdbc:duckdb:")) {
      String failed = "IO Error: Could not write file \"tachline.duckdb.wal\": ";

      assertThat(database.isOutage(new SQLException(failed + "No space left on device"))).isTrue();
      assertThat(database.isOutage(new SQLException("IO Error: Corrupt database file"))).isFalse();
    }
  }
}
