package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    assertThat(refusal("jdbc:duckdb:" + csv)).contains("not a DuckDB database");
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

  static String refusal(String url) {
    StoreException refusal =
        catchThrowableOfType(StoreException.class, () -> Store.open(url).close());
    assertThat(refusal).isNotNull();
    assertThat(refusal.getMessage()).hasLineCount(1);
    return refusal.getMessage();
  }
}
