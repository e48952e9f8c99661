package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Summary;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A store in a file, with a way to see it as a user's own SQL would. */
abstract class StoreFixture {
  @TempDir Path dir;
  Database database;
  Store store;

  @BeforeEach
  void open() {
    database = Database.at("jdbc:duckdb:" + file());
    store = Store.open(database);
  }

  @AfterEach
  void close() {
    store.close();
  }

  Path file() {
    return dir.resolve("tachline.duckdb");
  }

  void reopen() {
    close();
    open();
  }

  void write(Batch batch) {
    assertThat(store.write(batch, List.of())).isTrue();
  }

  void write(RequestRecord... requests) {
    write(Samples.batch(requests));
  }

  Summary total() {
    return store.summary(Samples.allTime("none")).groups().get(0).summary();
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = database.connect()) {
      Sql.update(connection, sql);
    }
  }

  /** Each row as its values with a space between. */
  List<String> select(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = database.connect()) {
      Sql.query(
          connection,
          sql,
          List.of(),
          row -> {
            StringJoiner values = new StringJoiner(" ");
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
              values.add(row.getString(i));
            }
            rows.add(values.toString());
          });
    }
    return rows;
  }
}
