package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.summary.GroupBy;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GroupCapTest extends OpenStore {
  @Override
  Engine engine() {
    return Engine.DUCKDB;
  }

  @Test
  void aSummaryTakes20000GroupsAndRefusesOneMore() {
    Batch batch = new Batch();
    for (int i = 0; i <= 20_000; i++) {
      var who = Samples.identity(i == 0 ? "qwen" : "llama", "t" + i, "gpu-1", Map.of());
      batch.windows.addAll(
          Samples.parts(Samples.request("r" + i, who, Samples.NOON_MICROS, 1, Samples.CHARGE)));
    }
    write(batch);

    var llama = new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of("model", "llama"));
    assertThat(store.summary(llama).size()).isEqualTo(20_000);
    assertThatThrownBy(() -> store.summary(Samples.allTime("tenant")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("over 20,000 groups");
  }
}
