package dev.tachline.sinks;

import static dev.tachline.sinks.OpeningTest.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbTest extends OpenStore {
  @Override
  Engine engine() {
    return Engine.DUCKDB;
  }

  @Test
  void duckDbDownloadsNothingAndIsBounded() {
    assertThat(
            select(
                "SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions'), current_setting('threads'), current_setting('memory_limit')"))
        .containsExactly("false false 2 488.2 MiB");
  }

  @Test
  void theUrlCanChangeTheBounds() {
    store.close();
    store = Store.open(url() + ";threads=3;memory_limit=1GiB");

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
      assertThat(other.request("r")).isPresent();
    }
  }

  @Test
  void aPathThatCannotHoldADatabaseIsRefusedAndLeftAlone() throws IOException {
    Path text = Files.writeString(dir.resolve("notes.txt"), "not a database\n".repeat(2000));
    Path csv = Files.writeString(dir.resolve("rows.csv"), "a,b\n1,2\n");

    assertThat(refusal("jdbc:duckdb:" + dir)).contains(dir.toString(), "is a folder");
    assertThat(refusal("jdbc:duckdb:" + text.resolve("a.duckdb")))
        .contains("folder cannot be created");
    assertThat(refusal("jdbc:duckdb:" + text)).contains("not a valid DuckDB database");
    assertThat(refusal("jdbc:duckdb:" + csv)).contains("not a valid DuckDB database");
    assertThat(refusal("jdbc:duckdb:" + dir.resolve("a;b.duckdb"))).contains("semicolon");
    assertThat(csv).hasContent("a,b\n1,2\n");
  }

  @Test
  void aStoreThatDuckDbGaveUpOnIsReopened() {
    write(Samples.request("r"));
    execute("SET debug_checkpoint_abort = 'before_header'");
    assertThatThrownBy(store::tidy).isInstanceOf(StoreException.class);

    write(Samples.request("next"));

    assertThat(total().requests()).isEqualTo(2);
  }

  @Test
  void anIdleStoreDoesNotGrow() throws IOException {
    write(Samples.request("r"));
    long[] sizes = new long[12];
    for (int round = 0; round < sizes.length; round++) {
      for (int second = 0; second < 20; second++) {
        write(Samples.progress(second % 4, round * 20L + second, 1));
      }
      store.tidy();
      try (Stream<Path> files = Files.list(dir)) {
        sizes[round] = files.mapToLong(path -> path.toFile().length()).sum();
      }
    }

    assertThat(Arrays.stream(sizes, 6, 12).max().orElseThrow())
        .isLessThanOrEqualTo(Arrays.stream(sizes, 0, 6).max().orElseThrow());
  }

  @Test
  void runningOutOfMemoryRaisesTheLimit() {
    execute("SET memory_limit = '1MB'");
    Batch batch = new Batch();
    byte[] payload = new byte[DeadLetter.MAX_PAYLOAD_BYTES];
    batch.deadLetters.addAll(
        Collections.nCopies(8, Samples.deadLetter(Fault.TOO_LARGE, "big", payload)));

    assertThatThrownBy(() -> write(batch)).isInstanceOf(StoreException.class);
    write(batch);

    assertThat(select("SELECT current_setting('memory_limit')")).containsExactly("976.5 MiB");
  }

  @Test
  void theIndexOfIdsIsRebuiltWhenMissingOrAnotherFiles() throws IOException {
    write(Samples.request("a"));
    store.close();
    Path backup = Files.copy(file(), dir.resolve("backup"));
    reopen();
    write(Samples.request("b"));
    write(Samples.request("c"));
    store.close();

    // The copy has no index. It goes on with other requests, and then takes the original's place.
    Path copy = Files.copy(backup, dir.resolve("copy"));
    try (Store other = Store.open("jdbc:duckdb:" + copy)) {
      assertThat(resent(other, "a", "x", "y", "z")).isEqualTo(1);
    }
    Files.move(copy, file(), StandardCopyOption.REPLACE_EXISTING);
    reopen();
    assertThat(resent(store, "a", "b", "x", "y", "z")).isEqualTo(4);

    store.close();
    Files.move(backup, file(), StandardCopyOption.REPLACE_EXISTING);
    reopen();
    assertThat(resent(store, "a", "w", "x")).isEqualTo(1);
    assertThat(resent(store, "w", "x")).isEqualTo(2);
  }

  @Test
  void idsOfAWriteThatWasUndoneAreNotTakenForStored() {
    write(Samples.request("a"));
    execute("ALTER TABLE pending_parts RENAME TO away");
    assertThatThrownBy(() -> resent(store, "undone")).isInstanceOf(StoreException.class);
    execute("ALTER TABLE away RENAME TO pending_parts");

    assertThat(resent(store, "b")).isZero();
    assertThat(resent(store, "undone")).isZero();
    assertThat(resent(store, "a", "b", "undone")).isEqualTo(3);
  }

  @Test
  void anUndoneRevisionFindsItsRowAfterRepricingTookItsSequenceNumber() {
    write(Samples.bare("slow", Status.LOST, 0, 1));
    RequestRecord revised = Samples.bare("slow", Status.OK, 1, 2);
    execute("ALTER TABLE pending_parts RENAME TO away");
    assertThatThrownBy(() -> write(revised)).isInstanceOf(StoreException.class);
    execute("ALTER TABLE away RENAME TO pending_parts");
    execute("UPDATE request_sequence SET taken = taken + 1");

    write(revised);

    assertThat(select("SELECT request_id, status FROM requests")).containsExactly("slow ok");
  }

  @Test
  void theFileOpensByItselfWithItsViews() throws IOException, SQLException {
    write(Samples.request("a"));
    rollUp();
    store.close();

    try (Connection own =
            DriverManager.getConnection(
                "jdbc:duckdb:" + Files.copy(file(), dir.resolve("other.db")));
        Statement statement = own.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT tenant FROM tenant_days JOIN usage_ledger USING (tenant)")) {
      assertThat(result.next()).isTrue();
      assertThat(result.getString(1)).isEqualTo("acme");
    }
  }

  @Test
  void aDamagedIndexOfIdsIsRebuilt() throws IOException {
    write(Samples.request("a"));
    store.close();
    Files.writeString(dir.resolve("tachline.duckdb.ids/CURRENT"), "damaged");
    reopen();

    assertThatThrownBy(() -> resent(store, "a")).hasMessageContaining("index of request ids");
    assertThat(resent(store, "a")).isEqualTo(1);
  }

  private static int resent(Store store, String... ids) {
    Batch batch = Samples.batch(Stream.of(ids).map(Samples::request).toArray(RequestRecord[]::new));
    return store.write(batch, List.of()).orElseThrow().resentRequests();
  }

  private Path file() {
    return dir.resolve("tachline.duckdb");
  }
}
