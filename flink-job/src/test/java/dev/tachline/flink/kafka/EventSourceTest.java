package dev.tachline.flink.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.plan.Range;
import dev.tachline.flink.plan.Services;
import dev.tachline.flink.settings.ShippedConfig;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.ReaderInfo;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.util.InstantiationUtil;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class EventSourceTest {
  private static final Range RANGE = new Range(List.of(0L), List.of(0L), List.of(9L), 1);
  private static final List<KafkaPartitionSplit> SPLITS =
      List.of(new KafkaPartitionSplit(new TopicPartition("tachline.events", 0), 0, 9));

  @Test
  void aRestoredRangeTellsItsReaderThatNoMorePartitionsCome() throws Exception {
    assertThat(toldToReader(RANGE, new KafkaSourceEnumState(SPLITS, List.of(), true)))
        .containsExactly("signalNoMoreSplits");
  }

  @Test
  void aRangeSavedBeforeItsPartitionsWereFoundDoesNotEndEarly() throws Exception {
    assertThat(toldToReader(RANGE, new KafkaSourceEnumState(List.of(), List.of(), false)))
        .isEmpty();
  }

  @Test
  void aRestoredLiveJobNeverEnds() throws Exception {
    assertThat(toldToReader(null, new KafkaSourceEnumState(SPLITS, List.of(), true))).isEmpty();
  }

  /** The enumerator is not started, so it asks no broker. */
  private static List<String> toldToReader(Range range, KafkaSourceEnumState saved)
      throws Exception {
    Plan plan =
        new Plan(
            new Services(ShippedConfig.DEFAULT, "127.0.0.1:0", URI.create("http://127.0.0.1:0")),
            "tachline",
            "trial",
            List.of(0L),
            range,
            null,
            "tag",
            Duration.ofMinutes(15));
    List<String> told = new ArrayList<>();
    try (var enumerator =
        InstantiationUtil.clone(EventSource.of(plan)).restoreEnumerator(oneReader(told), saved)) {
      enumerator.addReader(0);
    }
    return told;
  }

  @SuppressWarnings("unchecked") // A proxy has no type arguments.
  private static SplitEnumeratorContext<KafkaPartitionSplit> oneReader(List<String> told) {
    return (SplitEnumeratorContext<KafkaPartitionSplit>)
        Proxy.newProxyInstance(
            SplitEnumeratorContext.class.getClassLoader(),
            new Class<?>[] {SplitEnumeratorContext.class},
            (proxy, method, args) ->
                switch (method.getName()) {
                  case "currentParallelism" -> 1;
                  case "registeredReaders" -> Map.of(0, new ReaderInfo(0, "here"));
                  default -> told.add(method.getName());
                });
  }
}
