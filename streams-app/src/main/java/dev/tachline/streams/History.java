package dev.tachline.streams;

import dev.tachline.core.join.EventsTopic;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.PatientDecoder;
import dev.tachline.topics.range.Range;
import java.util.function.IntToLongFunction;
import org.apache.kafka.common.utils.Utils;

/**
 * The range of another prefix's events that a topology reprocesses. It then reads parcels from its
 * history topic in place of its own events, and writes no heartbeats and no alerts.
 *
 * @param logStart the first offset that Kafka still holds of a partition of the source's events
 */
public record History(Topics source, Range range, IntToLongFunction logStart) {
  public EventsTopic events(PatientDecoder decoder) {
    return new EventsTopic(
        source.events(), range.partitions(), decoder::decode, Utils::murmur2, logStart);
  }
}
