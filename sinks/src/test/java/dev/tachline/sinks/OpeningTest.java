package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest extends StoreFixture {
  @Test
  void aNewerFormatIsRefusedAndLeftAlone() throws SQLException {
    execute("INSERT INTO store_format VALUES (99)");
    store.close();

    assertThat(refusal("jdbc:duckdb:" + file())).contains("has format 99", "Upgrade Tachline");
    assertThat(refusal("jdbc:duckdb:" + file())).contains("has format 99");
  }

  @Test
  void onlyTheMissingMigrationsRun() throws SQLException {
    write(Samples.request("r"));
    try (Connection connection = database.connect()) {
      List<String> scripts = new ArrayList<>(database.migrations());
      scripts.add("next-format.sql");
      Migrations.apply(connection, scripts, "here");
      Migrations.apply(connection, scripts, "here");
    }

    assertThat(select("SELECT request_id FROM request_ids")).containsExactly("r");
    assertThat(select("SELECT max(version) FROM store_format"))
        .containsExactly(String.valueOf(database.migrations().size() + 1));
  }

  @Test
  void duckDbDownloadsNothingAndIsBounded() throws SQLException {
    assertThat(
            select(
                "SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions'), current_setting('threads'), current_setting('memory_limit')"))
        .containsExactly("false false 2 488.2 MiB");
  }

  @Test
  void theUrlCanChangeTheBounds() throws SQLException {
    store.close();
    database = Database.at("jdbc:duckdb:" + file() + ";threads=3;memory_limit=1GiB");
    store = Store.open(database);

    assertThat(select("SELECT current_setting('threads'), current_setting('memory_limit')"))
        .containsExactly("3 1.0 GiB");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new/folder/a.duckdb",
        "it's a name.db",
        "what?.db",
        "[a]*.duckdb",
        "main.duckdb",
        "temp.duckdb",
        "requests"
      })
  void anyFileNameWorks(String name) {
    Path file = dir.resolve(name);
    try (Store other = Store.open("jdbc:duckdb:" + file)) {
      other.write(Samples.batch(Samples.request("r")), List.of());
    }

    assertThat(file).isRegularFile();
    try (Store other = Store.open("jdbc:duckdb:" + file)) {
      assertThat(other.requests("r")).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      jdbc:postgresql://ops:hunter2@127.0.0.1/db?password=hunter2 | PostgreSQL is not supported yet
      postgres://ops:hunter2@127.0.0.1/db                         | PostgreSQL is not supported yet
      jdbc:mysql://127.0.0.1/db?password=hunter2                  | not supported
      hunter2                                                     | not supported
      jdbc:duckdb:a.duckdb;password=hunter2                       | only the options
      jdbc:duckdb:remote:hunter2                                  | local file
      """)
  void anUnsupportedUrlIsRefusedWithoutItsPassword(String url, String reason) {
    assertThat(refusal(url)).contains(reason).doesNotContain("hunter2");
  }

  @Test
  void aPathThatCannotHoldADatabaseIsRefusedAndLeftAlone() throws IOException {
    Path text = Files.writeString(dir.resolve("notes.txt"), "not a database\n".repeat(2000));
    Path csv = Files.writeString(dir.resolve("rows.csv"), "a,b\n1,2\n");

    assertThat(refusal("jdbc:duckdb:" + dir)).contains(dir.toString(), "is a folder");
    assertThat(refusal("jdbc:duckdb:" + text.resolve("a.duckdb")))
        .contains("folder cannot be created");
    assertThat(refusal("jdbc:duckdb:" + text)).contains("not a valid DuckDB database");
    assertThat(refusal("jdbc:duckdb:" + csv)).contains("not a DuckDB database");
    assertThat(refusal("jdbc:duckdb:" + dir.resolve("a;b.duckdb"))).contains("semicolon");
    assertThat(csv).hasContent("a,b\n1,2\n");
  }

  @Test
  void aStoreThatDuckDbGaveUpOnIsReopened() throws SQLException {
    write(Samples.request("r"));
    execute("SET debug_checkpoint_abort = 'before_header'");
    assertThatThrownBy(store::tidy).isInstanceOf(StoreException.class);

    write(Samples.request("next"));

    assertThat(total().requests()).isEqualTo(2);
  }

  @Test
  void aClosedStoreIsUnavailable() {
    assertThat(store.isAvailable()).isTrue();
    store.close();

    assertThat(store.isAvailable()).isFalse();
    assertThatThrownBy(store::status)
        .isInstanceOf(StoreException.class)
        .hasMessageEndingWith("it is closed.");
  }

  private static String refusal(String url) {
    StoreException refusal =
        catchThrowableOfType(StoreException.class, () -> Store.open(url).close());
    assertThat(refusal).isNotNull();
    assertThat(refusal.getMessage()).hasLineCount(1);
    return refusal.getMessage();
  }
}
