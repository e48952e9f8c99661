package dev.tachline.app.topology;

import dev.tachline.app.TestBroker;
import dev.tachline.app.alerts.Configured;
import dev.tachline.app.services.Services;
import dev.tachline.config.Configuration;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.streams.Pipeline;
import dev.tachline.streams.PipelineSettings;
import dev.tachline.topics.TopicSetup;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** A topology on a real broker under a prefix of its own. */
final class TestPipeline extends TestEngine {
  final SchemaRegistry registry;
  AlertRules rules = AlertRules.DEFAULT;

  Policy policy;
  int standbys;
  private final Path dir;
  private final Map<String, Pipeline> instances = new HashMap<>();

  TestPipeline(Policy policy, Path dir) {
    this(TestBroker.shared().clientSettings(), TestBroker.shared().freshTopics(), policy, dir);
  }

  TestPipeline(Map<String, String> kafka, Topics topics, Policy policy, Path dir) {
    this(
        kafka,
        topics,
        policy,
        dir,
        HttpSchemaRegistry.create(Services.shared().registry(), Map.of()));
  }

  private TestPipeline(
      Map<String, String> kafka, Topics topics, Policy policy, Path dir, SchemaRegistry registry) {
    super(kafka, topics, registry);
    this.registry = registry;
    this.policy = policy;
    this.dir = dir;
    try (Admin admin = openAdmin()) {
      TopicSetup.ensure(admin, topics, PARTITIONS, null);
    }
  }

  static TestPipeline configured(String yaml, Path dir) {
    Configuration configuration = Configured.from(yaml);
    TestPipeline pipeline = new TestPipeline(configuration.policy(), dir);
    pipeline.rules = configuration.alerts().rules();
    return pipeline;
  }

  /** The base policy with one-second windows, and these timeouts in seconds. */
  static Policy quick(Policy base, int lost, int incomplete) {
    Timeouts timeouts =
        new Timeouts(Duration.ofSeconds(lost), Duration.ofSeconds(incomplete), Duration.ofDays(1));
    return new Policy(base.labels(), base.slos(), base.prices(), timeouts, Duration.ofSeconds(1));
  }

  @Override
  public void start() {
    start("first", registry);
  }

  @Override
  public void stop() {
    stop("first");
  }

  Pipeline start(String instance, SchemaRegistry through) {
    Map<String, String> streams =
        Map.of(
            "num.stream.threads",
            "1",
            "num.standby.replicas",
            String.valueOf(standbys),
            "session.timeout.ms",
            "6000",
            "heartbeat.interval.ms",
            "500");
    Pipeline pipeline =
        Pipeline.start(
            new PipelineSettings(policy, rules, topics, kafka, streams, dir.resolve(instance)),
            through,
            new SimpleMeterRegistry());
    instances.put(instance, pipeline);
    return pipeline;
  }

  void stop(String instance) {
    instances.remove(instance).close();
  }

  @Override
  protected void checkEngine() {
    instances.values().forEach(pipeline -> pipeline.stopped().getNow(null));
  }

  @Override
  public void close() {
    instances.values().forEach(Pipeline::close);
    super.close();
  }
}
