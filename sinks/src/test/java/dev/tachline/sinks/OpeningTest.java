package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tachline.sinks.sql.Migrations;
import org.junit.jupiter.api.Test;

class OpeningTest extends StoreFixture {
  @Test
  void aNewerFormatIsRefusedAndLeftAlone() {
    execute("INSERT INTO store_format VALUES (99, 'tables')");
    store.close();

    assertThat(refusal(url())).contains("has format 99", "Upgrade Tachline");
    assertThatThrownBy(() -> Store.openExisting(url())).hasMessageContaining("has format 99");
  }

  @Test
  void onlyTheMissingMigrationsRun() {
    execute("CREATE TABLE notes (note INTEGER)");
    execute("INSERT INTO store_format VALUES (1, 'example')");

    store.write(
        transaction -> {
          Migrations.apply(transaction, "example");
          Migrations.apply(transaction, "example");
          return true;
        });

    assertThat(select("SELECT note FROM notes")).containsExactly("2");
  }

  @Test
  void aReaderOpensOnlyWhatIsThere() {
    write(request("r"));
    store.close();

    try (Store reader = Store.openExisting(url())) {
      assertThat(reader.request("r")).isPresent();
    }
    assertThatThrownBy(() -> Store.openExisting(engine.freshUrl(dir.resolve("other"))))
        .hasMessageMatching(".*(no such file|has stored nothing there).");
    assertThat(dir.resolve("other")).doesNotExist();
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

  static String refusal(String url) {
    StoreException refusal =
        catchThrowableOfType(StoreException.class, () -> Store.open(url).close());
    assertThat(refusal).isNotNull();
    assertThat(refusal.getMessage()).hasLineCount(1);
    assertThat(refusal.isOutage()).as("worth a wait").isFalse();
    return refusal.getMessage();
  }
}
