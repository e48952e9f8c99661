package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsWithoutStoreMetricsTest {
  @Test
  @SuppressWarnings({"deprecation", "removal"}) // The driver's constructors.
  void theGaugeThatCanCrashTheProcessIsNeverRead(@TempDir Path dir) {
    StreamsBuilder builder = new StreamsBuilder();
    builder.table("in", Consumed.with(Serdes.String(), Serdes.String()), Materialized.as("store"));
    Properties settings = new Properties();
    settings.put("state.dir", dir.toString());
    settings.put("processing.guarantee", "exactly_once_v2");
    settings.put("enable.transactional.statestores", true);

    try (TopologyTestDriver driver = new TopologyTestDriver(builder.build(), settings)) {
      assertThat(driver.metrics().keySet()).anyMatch(name -> name.name().contains("uncommitted"));
      assertThat(StreamsWithoutStoreMetrics.safeOf(driver.metrics()).keySet())
          .extracting(MetricName::name)
          .contains("process-total")
          .noneMatch(name -> name.contains("uncommitted"));
    }
  }
}
