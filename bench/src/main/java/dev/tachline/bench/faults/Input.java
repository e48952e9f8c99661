package dev.tachline.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What the events topic holds. A sender that got no answer sends again, so only the topic knows how
 * many repeats there are.
 */
final class Input {
  private final Set<String> marks = new HashSet<>();
  private final Totals poisonPlaces = new Totals();
  private long records;
  private long poison;

  static Input read(TopicReader topics) {
    Input input = new Input();
    topics.read(TopicReader.EVENTS, input::add);
    return input;
  }

  static String place(Object partition, Object offset) {
    return "events partition " + partition + " offset " + offset;
  }

  long records() {
    return records;
  }

  long poison() {
    return poison;
  }

  /** The figure {@code letters} is 1 for the place of each record that must be rejected. */
  Totals letters() {
    return poisonPlaces;
  }

  List<String> missing(Truth truth) {
    return truth.poison().stream()
        .filter(mark -> !marks.contains(mark))
        .map(mark -> TopicReader.EVENTS + " lacks " + mark + ", which was acknowledged")
        .toList();
  }

  private void add(ConsumerRecord<byte[], byte[]> record) {
    boolean refusedAtTheDoor = record.headers().lastHeader("tachline.fault") != null;
    if (record.key() == null && !refusedAtTheDoor) {
      return; // A heartbeat.
    }
    records++;
    Matcher mark =
        Poison.MARK.matcher(new String(refusedAtTheDoor ? record.value() : record.key(), UTF_8));
    if (mark.find()) {
      poison++;
      marks.add(mark.group());
      poisonPlaces.add(place(record.partition(), record.offset()), "letters", 1);
    }
  }
}
