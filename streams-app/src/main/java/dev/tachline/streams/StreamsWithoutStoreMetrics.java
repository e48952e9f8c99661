package dev.tachline.streams;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;

/**
 * Keeps the metrics of state stores from whoever asks. In Kafka 4.4 their gauge of uncommitted
 * bytes reads native memory that a stream thread may have just freed, which crashes the JVM.
 */
final class StreamsWithoutStoreMetrics extends KafkaStreams {
  StreamsWithoutStoreMetrics(Topology topology, Properties settings) {
    super(topology, settings);
  }

  @Override
  public Map<MetricName, ? extends Metric> metrics() {
    return safeOf(super.metrics());
  }

  static Map<MetricName, Metric> safeOf(Map<MetricName, ? extends Metric> all) {
    Map<MetricName, Metric> safe = new LinkedHashMap<>(all);
    safe.keySet().removeIf(name -> name.group().equals("stream-state-metrics"));
    return safe;
  }
}
