package dev.tachline.app.export;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads a Parquet file as a user would, with DuckDB. */
public final class ParquetFiles {
  private ParquetFiles() {}

  /** The value of one SQL expression for each row. */
  public static List<String> select(Path file, String expression) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement query =
            connection.prepareStatement("SELECT (" + expression + ")::TEXT FROM read_parquet(?)")) {
      query.setString(1, file.toString());
      List<String> values = new ArrayList<>();
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    }
  }
}
