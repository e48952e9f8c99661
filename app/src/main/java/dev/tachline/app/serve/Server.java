package dev.tachline.app.serve;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.app.alerts.Alerting;
import dev.tachline.app.api.HttpApi;
import dev.tachline.app.billing.Billing;
import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.app.broker.LocalPorts;
import dev.tachline.app.dashboard.Dashboard;
import dev.tachline.app.dashboard.StaticFiles;
import dev.tachline.app.deadletters.DeadLetterRoutes;
import dev.tachline.app.deadletters.Replay;
import dev.tachline.app.explain.ExplainRoute;
import dev.tachline.app.export.ExportRoutes;
import dev.tachline.app.reload.ConfigWatch;
import dev.tachline.app.reload.LiveConfig;
import dev.tachline.app.reload.Reader;
import dev.tachline.app.route.Guard;
import dev.tachline.app.topics.Layouts;
import dev.tachline.config.ConfigFile;
import dev.tachline.config.Configuration;
import dev.tachline.config.PrometheusSettings;
import dev.tachline.core.alert.Receiver;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.KafkaLoss;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreMetrics;
import dev.tachline.sinks.prometheus.FleetMetrics;
import dev.tachline.streams.Pipeline;
import dev.tachline.streams.PipelineSettings;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicGrowth;
import dev.tachline.topics.TopicSetup;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires one process's parts together, and runs them until its lifetime ends. */
final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);
  private static final Duration CONNECT_RETRY = Duration.ofSeconds(1);

  private final Plan plan;
  private final Configuration config;
  private final LiveConfig live;
  private final DataFolder folder;
  private final int brokerPort;
  private final SchemaRegistry registry;
  private final Lifetime lifetime;
  private final Consumer<String> say;
  private final Parts parts;
  private final Readiness readiness;
  private final Patience patience;
  private final String bootstrapServers;
  private final Map<String, String> client;
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  Server(
      Plan plan,
      DataFolder folder,
      int brokerPort,
      SchemaRegistry registry,
      Lifetime lifetime,
      Consumer<String> say) {
    this.plan = plan;
    this.config = plan.configuration();
    this.folder = folder;
    this.brokerPort = brokerPort;
    this.registry = registry;
    this.lifetime = lifetime;
    this.say = say;
    this.parts = new Parts(lifetime);
    this.live = new LiveConfig(config, Reader.SERVER, meters, say);
    this.readiness = new Readiness(plan, parts, lifetime, live, say);
    this.patience = new Patience(lifetime, CONNECT_RETRY, say);
    this.bootstrapServers = requireNonNullElse(plan.kafka(), LocalPorts.HOST + ":" + brokerPort);
    this.client = new HashMap<>(config.kafka().client());
    client.put("bootstrap.servers", bootstrapServers);
  }

  /**
   * Returns once everything has stopped, with the fault that caused that, if one did.
   *
   * @param file null if there is none to watch
   * @param guest gets this thread once the server is ready
   */
  Optional<Lifetime.Fault> run(@Nullable ConfigFile file, Consumer<ReadyServer> guest) {
    ConfigWatch watch = ConfigWatch.start(file, live);
    try (watch) {
      begin();
      readiness
          .announce(bootstrapServers)
          .ifPresent(url -> guest.accept(new ReadyServer(url, parts, lifetime)));
      Optional<Lifetime.Fault> fault = lifetime.awaitEnd();
      if (fault.isEmpty()) {
        say.accept("Stopping...");
      }
      return fault;
    } finally {
      lifetime.stop();
      parts.stop(this::drain);
    }
  }

  /** Only a broker that stops with this process is sure to take nothing more. */
  private void drain() {
    if (plan.embedsBroker() && parts.isCopying()) {
      parts.store.ifStarted().ifPresent(store -> Billing.rest(store, readiness::status));
    }
  }

  private void begin() {
    if (plan.embedsBroker()) {
      parts.broker.begin(() -> EmbeddedBroker.start(folder.broker(), brokerPort, plan.fsync()));
    }
    if (plan.needsKafka()) {
      parts.kafka.begin(this::connectToKafka);
      parts.topics.begin(this::setUpTopics);
      parts.wire.begin(() -> patience.get(() -> WireFormat.connect(registry, plan.topics())));
    }
    if (plan.needsKafka() && plan.needsStore()) {
      parts.alerting.begin(this::startAlerting);
    }
    if (plan.needsStore()) {
      String url = requireNonNullElse(plan.db(), "jdbc:duckdb:" + folder.database());
      parts.store.begin(() -> patience.get(() -> Store.open(url, config.retention())));
      parts.queries.begin(this::mountQueries);
    }
    // The API writes the dead letters that it replays.
    if (plan.runs(Role.INGEST) || (plan.runs(Role.API) && plan.needsKafka())) {
      parts.publisher.begin(() -> EventPublisher.open(client, plan.topics(), awaitTopics()));
    }
    if (plan.runs(Role.INGEST)) {
      parts.ingestion.begin(this::mountIngestion);
    }
    if (plan.runs(Role.STREAMS)) {
      parts.pipeline.begin(this::startPipeline);
    }
    if (plan.runs(Role.SINKS)) {
      parts.sink.begin(this::startSink);
    }
    // Last, so that /readyz never sees a list of parts that is still growing.
    parts.http.begin(this::startHttp);
  }

  private HttpApi startHttp() {
    JvmMeters.bind(meters);
    readiness.bindTo(meters);
    Guard guard = plan.door().guard().withKeysFrom(live::keys);
    HttpApi http = new HttpApi(guard, plan.door().tls(), meters, readiness::status);
    if (plan.runs(Role.API)) {
      http.add(StaticFiles.endpoints(() -> !live.keys().isEmpty()));
    }
    http.expectEvents(plan.runs(Role.INGEST));
    http.expectQueries(plan.runs(Role.API));
    if (registry instanceof LocalSchemaRegistry embedded) {
      http.serveRegistry(embedded);
    }
    try {
      http.listen(plan.address());
    } catch (IOException e) {
      http.close();
      throw HttpPort.cannotListen(plan.address(), e);
    }
    return http;
  }

  private KafkaWatch connectToKafka() {
    if (plan.embedsBroker()) {
      parts.broker.await();
    }
    return KafkaWatch.open(client, lifetime, say);
  }

  private boolean setUpTopics() {
    KafkaWatch kafka = parts.kafka.await();
    kafka.awaitFirstAnswer(say);
    if (plan.embedsBroker() && plan.runs(Role.STREAMS)) {
      int partitions = config.kafka().partitions();
      patience.run(() -> TopicGrowth.growToAtLeast(kafka.admin(), plan.topics(), partitions));
    }
    patience.run(() -> TopicSetup.ensure(kafka.admin(), Layouts.of(config), plan.roles()));
    return true;
  }

  /** Waits until the topics exist and their schemas are registered. */
  private WireFormat awaitTopics() {
    parts.topics.await();
    return parts.wire.await();
  }

  private boolean mountQueries() {
    Store store = parts.store.await();
    new StoreMetrics(store).bindTo(meters);
    HttpApi http = parts.http.await();
    http.reportOn(store);
    if (plan.runs(Role.API)) {
      http.add(ExportRoutes.endpoints(store, config.policy()));
      http.add(Dashboard.endpoints(store, live, plan.simulated()));
      http.add(ExplainRoute.endpoints(store));
      http.add(new DeadLetterRoutes(store, this::replay).endpoints());
      http.add(Billing.endpoints(store, readiness::status));
      http.add(Alerting.endpoints(parts.alerting::ifStarted));
      http.answerQueries(store, live);
    }
    return true;
  }

  private Optional<Replay> replay() {
    return parts
        .publisher
        .ifStarted()
        .map(ready -> new Replay(ready, awaitTopics(), plan.topics()));
  }

  private Alerting startAlerting() {
    List<Receiver> receivers = plan.runs(Role.SINKS) ? config.alerts().receivers() : List.of();
    Alerting alerting =
        new Alerting(receivers, client, plan.topics(), awaitTopics(), meters)
            .hidingErased(parts.store::ifStarted);
    return plan.runs(Role.API) ? alerting.withRouting() : alerting;
  }

  private boolean mountIngestion() {
    parts.http.await().takeEvents(parts.publisher.await(), config.spans());
    return true;
  }

  private Pipeline startPipeline() {
    awaitTopics();
    Admin admin = parts.kafka.await().admin();
    patience.run(() -> LocalState.fit(folder.streams(), admin, Layouts.of(config), say));
    PipelineSettings settings =
        new PipelineSettings(
            live,
            config.alerts().rules(),
            plan.topics(),
            client,
            config.kafka().streams(),
            folder.streams());
    Pipeline pipeline = patience.get(() -> Pipeline.start(settings, registry, meters));
    parts.pipeline.failWith(pipeline.stopped());
    return pipeline;
  }

  private void adoptTerms(Store store) {
    Configuration first = live.get();
    patience.run(() -> Billing.adopt(store, first));
    var keeper =
        new TermsKeeper(first, live::get, next -> Billing.adoptTerms(store, next), lifetime);
    live.onReload(next -> keeper.catchUp());
    keeper.catchUp();
  }

  /** Any other loss than the one named still stops the sink. */
  private void acceptLoss(Store store) {
    KafkaLoss.find(store, client, plan.topics())
        .filter(loss -> loss.since().equals(plan.acceptedLoss()))
        .flatMap(KafkaLoss::accept)
        .ifPresentOrElse(
            LOG::warn,
            () -> say.accept("--accept-loss does nothing: there is no loss of that time."));
  }

  private SqlSink startSink() {
    adoptTerms(parts.store.await());
    PrometheusSettings limits = config.prometheus();
    FleetMetrics fleet =
        new FleetMetrics(
            config.policy(), limits.maxSeries(), limits.maxAge(), InstantSource.system());
    meters.getPrometheusRegistry().register(fleet);
    parts.store.await().watchWindows(fleet::add);
    parts.store.await().erasures().follow(fleet::forget);
    WireFormat wire = awaitTopics();
    if (plan.acceptedLoss() != null) {
      patience.run(() -> acceptLoss(parts.store.await()));
    }
    SqlSink sink = SqlSink.start(parts.store.await(), client, plan.topics(), wire, meters);
    parts.sink.failWith(sink.stopped());
    return sink;
  }
}
