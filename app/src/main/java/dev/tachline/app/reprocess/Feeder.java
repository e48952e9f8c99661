package dev.tachline.app.reprocess;

import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.streams.History;
import dev.tachline.topics.EventRecords;
import dev.tachline.topics.PatientDecoder;
import dev.tachline.topics.feed.Intake;
import dev.tachline.topics.feed.Mail;
import dev.tachline.topics.range.Range;
import dev.tachline.topics.range.RangeReader;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Turns the range into parcels for the joins, a batch at a time, from a bookmark on. */
final class Feeder implements AutoCloseable {
  private static final long BATCH_BYTES = 8 << 20;
  private static final long BATCH_NANOS = Duration.ofSeconds(2).toNanos();

  private final Job job;
  private final HistoryWriter writer;
  private final PatientDecoder decoder;
  private final RangeReader reader;
  private final Mail mail;
  private final Intake intake;
  private Bookmark bookmark;

  Feeder(Job job, Bookmark bookmark, History history, WireFormat wire, HistoryWriter writer) {
    Range range = bookmark.range();
    String topic = job.source().events();
    this.job = job;
    this.bookmark = bookmark;
    this.writer = writer;
    this.decoder = new PatientDecoder(wire);
    this.reader = new RangeReader(job.kafka(), topic, range, bookmark.nextOffsets());
    this.mail = new Mail(range.partitions(), writer::add);
    this.intake = new Intake(history.events(decoder), wire, range, mail);
  }

  Bookmark bookmark() {
    return bookmark;
  }

  /** Feeds one batch, and returns where it ends in the history topic. */
  Map<TopicPartition, Long> feed() {
    long startedNanos = System.nanoTime();
    boolean atEnd = false;
    while (!atEnd
        && writer.waitingBytes() < BATCH_BYTES
        && System.nanoTime() - startedNanos < BATCH_NANOS) {
      ConsumerRecord<byte[], byte[]> record = reader.next();
      if (record == null) {
        atEnd = reader.isAtEnd();
      } else {
        intake.take(
            EventRecords.delivery(
                record.partition(),
                record.offset(),
                record.timestamp(),
                record.value(),
                record.headers()),
            EventRecords.mark(record.headers()));
      }
    }
    if (atEnd) {
      mail.end(job.handOver());
    }
    mail.sendAll();
    bookmark = bookmark.at(reader.nextOffsets(), atEnd);
    return writer.commit(bookmark);
  }

  @Override
  public void close() {
    decoder.close();
    reader.close();
  }
}
