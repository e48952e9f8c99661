package dev.tachline.bench.throughput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;

/**
 * The job in the plain DSL with default settings, exactly once: requests are aggregated as Avro
 * records in RocksDB, published, and added to windowed sketches by model and tenant. It has no
 * timeouts, prices, SLOs, alerts or windows by node.
 */
public final class Textbook implements AutoCloseable {
  private static final String NAME = "textbook";

  private final Child child;

  Textbook(Rig rig, String bootstrapServers, Jvm jvm) {
    this.child =
        rig.java(
            NAME, jvm, Textbook.class, bootstrapServers, rig.folder(NAME + "/state").toString());
  }

  Rate measure(Backlog backlog, Stretch stretch) {
    Topics topics = backlog.topics();
    String servers = backlog.bootstrapServers();
    String name = topics.prefix();
    Map<String, byte[]> windows = new HashMap<>();
    Rate rate;
    try (Committed updates = new Committed(servers, topics.windows())) {
      Turns.give(child, backlog);
      BooleanSupplier finished =
          () -> {
            updates.catchUp(update -> windows.put(new String(update.key(), UTF_8), update.value()));
            return sum(windows.values()).requests() >= backlog.totals().requests();
          };
      rate = CommitMeter.measure(child, backlog, name, stretch, finished);
    }
    sum(windows.values()).requireAllOf(backlog.totals(), topics.windows());
    checkRequests(backlog);
    return rate;
  }

  @Override
  public void close() {
    child.close();
  }

  /** Takes a broker's address and a state folder. */
  public static void main(String[] args) throws IOException {
    Turns.take(topics -> start(args[0], topics, args[1])::close);
  }

  private static KafkaStreams start(String bootstrapServers, Topics topics, String stateDir) {
    Properties settings = new Properties();
    settings.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, topics.prefix());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, stateDir);
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    KafkaStreams streams = new KafkaStreams(topology(topics), settings);
    streams.setUncaughtExceptionHandler(
        fault -> {
          Turns.fail(fault);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    streams.start();
    return streams;
  }

  private static Topology topology(Topics topics) {
    Serde<String> text = Serdes.String();
    Serde<GenericRecord> requests = AvroSerde.of(TextbookRequest.SCHEMA);
    StreamsBuilder builder = new StreamsBuilder();
    KStream<String, GenericRecord> finished =
        builder.stream(topics.events(), Consumed.with(text, AvroSerde.of(eventSchema())))
            .groupByKey()
            .aggregate(
                TextbookRequest::empty,
                (id, event, request) -> TextbookRequest.add(request, event),
                Materialized.with(text, requests))
            .toStream()
            .filter((id, request) -> TextbookRequest.isFinished(request));
    finished.to(topics.requests(), Produced.with(text, requests));
    finished
        .groupBy((id, request) -> request.get("series").toString(), Grouped.with(text, requests))
        .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofSeconds(10), Duration.ofHours(1)))
        .aggregate(
            TextbookWindow::new,
            (series, request, window) -> window.add(request),
            Materialized.with(text, TextbookWindow.SERDE))
        .toStream((window, totals) -> window.key() + "@" + window.window().start())
        .to(topics.windows(), Produced.with(text, TextbookWindow.SERDE));
    return builder.build();
  }

  private static Schema eventSchema() {
    try (InputStream text = WireFormat.class.getResourceAsStream("event.avsc")) {
      return new Schema.Parser().parse(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Sums sum(Collection<byte[]> windows) {
    Sums sums = new Sums();
    windows.forEach(window -> TextbookWindow.decode(window).addTo(sums));
    return sums;
  }

  private static void checkRequests(Backlog backlog) {
    String topic = backlog.topics().requests();
    Serde<GenericRecord> serde = AvroSerde.of(TextbookRequest.SCHEMA);
    TextbookWindow all = new TextbookWindow();
    Committed.forEachValue(
        backlog.bootstrapServers(),
        topic,
        value -> all.add(serde.deserializer().deserialize(topic, value)));
    Sums sums = new Sums();
    all.addTo(sums);
    sums.requireAllOf(backlog.totals(), topic);
  }
}
