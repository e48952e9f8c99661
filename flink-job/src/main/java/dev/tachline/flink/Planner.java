package dev.tachline.flink;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.config.Configuration;
import dev.tachline.flink.plan.Brokers;
import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.plan.RefusedException;
import dev.tachline.flink.plan.Services;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.range.Offsets;
import dev.tachline.topics.range.Range;
import dev.tachline.topics.range.Reprocessing;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;

/** Looks at Kafka once, before the job is submitted, and settles what the job will do. */
final class Planner {
  private final JobSettings settings;
  private final Configuration config;
  private final Map<String, String> kafka;
  private final Admin admin;
  private final Topics source;
  private final Topics output;

  private Planner(
      JobSettings settings, Configuration config, Map<String, String> kafka, Admin admin) {
    this.settings = settings;
    this.config = config;
    this.kafka = kafka;
    this.admin = admin;
    this.source = new Topics(config.kafka().topicPrefix());
    this.output = new Topics(settings.outputPrefix());
  }

  static Plan plan(JobSettings settings) {
    Services services = settings.services();
    Configuration config = settings.config().load();
    Map<String, String> kafka = services.kafka();
    try (Admin admin = services.admin()) {
      return new Planner(settings, config, kafka, admin).plan(services);
    } catch (TopicSetupException | RegistryUnavailableException | SchemaRefusedException e) {
      throw new RefusedException(String.valueOf(e.getMessage()), e);
    } catch (KafkaException e) {
      throw new RefusedException(
          "Cannot use Kafka at "
              + settings.brokers()
              + ": "
              + requireNonNullElse(e.getCause(), e).getMessage(),
          e);
    }
  }

  private Plan plan(Services services) {
    Duration transactionTimeout = transactionTimeout();
    Reprocessing reprocessing = settings.reprocessing();
    if (reprocessing != null && !TopicSetup.exists(admin, source.events())) {
      throw new RefusedException(
          "There is no topic " + source.events() + " to reprocess. Check kafka.topic_prefix.");
    }
    int wanted =
        reprocessing == null ? config.kafka().partitions() : TopicSetup.checkEvents(admin, source);
    HistoryTopics.requireNone(admin, output);
    services.wire(output);
    TopicSetup.ensure(admin, output, wanted, config.kafka().replication());
    int partitions = TopicSetup.checkEvents(admin, source);

    Succession succession = new Succession(admin, kafka, output, partitions);
    Succession.Start start = settings.takeOver() ? succession.takeOver() : succession.afresh();
    TopicSetup.claimForFlink(admin, output, config.kafka().replication());

    Range range =
        reprocessing == null
            ? null
            : Range.find(
                new Offsets(admin, source.events(), partitions),
                reprocessing,
                config.policy().timeouts());
    return new Plan(
        services,
        source.prefix(),
        output.prefix(),
        range == null ? start.offsets() : range.firstOffsets(),
        range,
        start.receipt(),
        "f" + Long.toString(ThreadLocalRandom.current().nextLong(1L << 40), Character.MAX_RADIX),
        transactionTimeout);
  }

  private Duration transactionTimeout() {
    Duration timeout = Brokers.transactionTimeout(admin, kafka);
    if (settings.checkpointInterval().compareTo(timeout.dividedBy(3)) > 0) {
      throw new RefusedException(
          "A checkpoint every %d s is too seldom, since Kafka aborts a transaction after %d s. Use at most a third of that, or raise the brokers' transaction.max.timeout.ms."
              .formatted(settings.checkpointInterval().toSeconds(), timeout.toSeconds()));
    }
    return timeout;
  }
}
