package dev.tachline.app.serve;

import dev.tachline.app.alerts.Alerting;
import dev.tachline.app.api.HttpApi;
import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import dev.tachline.streams.Pipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Every part that a process can have: what stands in their way, and the order they stop in. */
final class Parts {
  private static final Duration SHORT_STOP = Duration.ofSeconds(4);
  private static final Duration LONG_STOP = Duration.ofSeconds(20);

  final Part<HttpApi> http;
  final Part<EmbeddedBroker> broker;
  final Part<KafkaWatch> kafka;
  final Part<Boolean> topics;
  final Part<WireFormat> wire;
  final Part<Store> store;
  final Part<Boolean> queries;
  final Part<EventPublisher> publisher;
  final Part<Boolean> ingestion;
  final Part<Pipeline> pipeline;
  final Part<SqlSink> sink;
  final Part<Alerting> alerting;

  private final Lifetime lifetime;
  private final List<Part<?>> all = new ArrayList<>();

  Parts(Lifetime lifetime) {
    this.lifetime = lifetime;
    http = add("HTTP server", HttpApi::close);
    broker = add("embedded Kafka broker", EmbeddedBroker::close);
    kafka = add("connection to Kafka", KafkaWatch::close);
    topics = add("topic setup", done -> {});
    wire = add("connection to the schema registry", format -> {});
    store = add("database", Store::close);
    queries = add("query API", done -> {});
    publisher = add("event publisher", EventPublisher::close);
    ingestion = add("ingest API", done -> {});
    pipeline = add("topology", Pipeline::close);
    sink = add("database sink", SqlSink::close);
    alerting = add("reader of alerts", Alerting::close);
  }

  /** Why this process cannot do all of its work now; empty if it can. This asks the database. */
  List<String> obstacles() {
    List<String> reasons = new ArrayList<>();
    kafka.ifStarted().flatMap(KafkaWatch::outage).ifPresent(reasons::add);
    all.forEach(part -> part.delay().ifPresent(reasons::add));
    pipeline
        .ifStarted()
        .filter(topology -> !topology.isRunning())
        .ifPresent(topology -> reasons.add("The topology's state is " + topology.state() + "."));
    pipeline.ifStarted().flatMap(Pipeline::growth).ifPresent(reasons::add);
    if (pipeline.ifStarted().map(Pipeline::waitsForRegistry).orElse(false)) {
      reasons.add("The topology waits for the schema registry. The log says why.");
    }
    if (!sink.ifStarted().map(SqlSink::isRunning).orElse(true)) {
      reasons.add("The database sink is not running.");
    }
    if (!store.ifStarted().map(Store::isAvailable).orElse(true)) {
      reasons.add("The database does not answer.");
    }
    return reasons;
  }

  /** Whether events are making their way from Kafka to the store within this process. */
  boolean isCopying() {
    return pipeline.ifStarted().map(Pipeline::isRunning).orElse(false)
        && sink.ifStarted().map(SqlSink::isRunning).orElse(false);
  }

  /** Input first, then the clients, then what they use. Each step has a time limit. */
  void stop(Runnable afterInput) {
    Part.stop(SHORT_STOP, http);
    afterInput.run();
    // Without Kafka there is nothing that a client could still commit.
    boolean kafkaAnswers = kafka.ifStarted().map(KafkaWatch::answersNow).orElse(false);
    Part.stop(kafkaAnswers ? LONG_STOP : SHORT_STOP, publisher, pipeline, alerting, sink);
    Part.stop(SHORT_STOP, kafka);
    Part.stop(LONG_STOP, store, broker);
  }

  private <T> Part<T> add(String name, Consumer<T> closer) {
    Part<T> part = new Part<>(name, lifetime, closer);
    all.add(part);
    return part;
  }
}
