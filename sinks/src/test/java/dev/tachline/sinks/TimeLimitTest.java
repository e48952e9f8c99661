package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.sinks.sql.TimeLimit;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimeLimitTest {
  @ParameterizedTest
  @EnumSource(Engine.class)
  void theDatabaseStopsAStatementThatOutlastsTheLimit(Engine engine, @TempDir Path folder) {
    String endless =
        "SELECT count(*) FROM generate_series(1, 100000) a(x), generate_series(1, 100000) b(y), generate_series(1, 100000) c(z) WHERE x + y + z = 0";
    try (Store store = Store.open(engine.freshUrl(folder))) {
      TimeLimit limit = TimeLimit.begin(Duration.ofMillis(500));
      try (limit) {
        assertThatThrownBy(() -> store.read(transaction -> transaction.number(endless)))
            .isInstanceOf(TimeLimit.ExceededException.class);
      }
      assertThat(store.isAvailable()).isTrue();
    }
  }
}
