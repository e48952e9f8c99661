package dev.tachline.app.send;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.config.Configuration;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.gateway.publish.PublishException;
import dev.tachline.gateway.publish.RejectionJson;
import dev.tachline.gateway.read.Rejection;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Writes batches straight to the events topic. */
final class KafkaDestination implements Destination {
  private static final int FIRST_CONTACT_MILLIS = 10_000;

  private final EventPublisher publisher;

  private KafkaDestination(EventPublisher publisher) {
    this.publisher = publisher;
  }

  /** Writes Avro with a registry, and plain JSON without one. */
  static KafkaDestination open(
      String hosts, @Nullable String registryUrl, Configuration configuration)
      throws InterruptedException {
    Map<String, String> kafka = new HashMap<>(configuration.kafka().client());
    kafka.put("bootstrap.servers", hosts);
    Topics topics = new Topics(configuration.kafka().topicPrefix());
    SchemaRegistry registry = registryUrl == null ? null : registry(registryUrl, configuration);
    try {
      requireTopic(kafka, hosts, topics.events());
      return new KafkaDestination(
          registry == null
              ? EventPublisher.openForJson(kafka, topics)
              : EventPublisher.open(kafka, topics, WireFormat.connect(registry, topics)));
    } catch (RegistryUnavailableException | SchemaRefusedException e) {
      throw new CommandFailure(CommandFailure.FAILED, String.valueOf(e.getMessage()), e);
    } catch (KafkaException e) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE, "Cannot use --kafka " + hosts + ": " + rootCause(e), e);
    }
  }

  @Override
  public Receipt events(List<Line> lines) throws IOException {
    List<RejectionJson> refused = new ArrayList<>();
    Delivery delivery = publisher.begin();
    try {
      for (Line line : lines) {
        try {
          delivery.event(line.event());
        } catch (InvalidEventException e) {
          var rejection =
              new Rejection(line.number(), e.fault(), e.reason(), line.json(), line.json().length);
          refused.add(new RejectionJson(rejection, line.origin()));
        }
      }
      delivery.await();
    } catch (PublishException e) {
      throw ifCurable(e);
    }
    List<String> reasons =
        refused.stream().map(each -> each.origin() + ": " + each.rejection().reason()).toList();
    return new Receipt(lines.size() - refused.size(), refused.size(), reasons, refused);
  }

  @Override
  public void rejections(List<RejectionJson> rejections) throws IOException {
    Delivery delivery = publisher.begin();
    try {
      for (RejectionJson each : rejections) {
        delivery.rejected(each.rejection(), each.origin());
      }
      delivery.await();
    } catch (PublishException e) {
      throw ifCurable(e);
    }
  }

  @Override
  public void close() {
    publisher.close();
  }

  private static PublishException ifCurable(PublishException fault) {
    if (fault.getCause() instanceof ApiException
        && !(fault.getCause() instanceof RetriableException)) {
      throw new CommandFailure(CommandFailure.FAILED, String.valueOf(fault.getMessage()), fault);
    }
    return fault;
  }

  private static SchemaRegistry registry(String url, Configuration configuration) {
    try {
      return HttpSchemaRegistry.create(new URI(url), configuration.registry());
    } catch (URISyntaxException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, "--registry is not a URL.", e);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.valueOf(e.getMessage()), e);
    }
  }

  /** A broker might create a missing topic by itself, without the settings that it needs. */
  private static void requireTopic(Map<String, String> kafka, String hosts, String topic)
      throws InterruptedException {
    Admin admin = Admin.create(new HashMap<String, Object>(kafka));
    try {
      admin
          .describeTopics(
              List.of(topic), new DescribeTopicsOptions().timeoutMs(FIRST_CONTACT_MILLIS))
          .allTopicNames()
          .get();
    } catch (ExecutionException e) {
      String message = "Cannot use Kafka at " + hosts + ": " + rootCause(e);
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        message =
            "Kafka at "
                + hosts
                + " has no topic "
                + topic
                + ". Start tachline serve on it first, and pass the same --config.";
      } else if (e.getCause() instanceof TimeoutException) {
        message =
            "No Kafka broker answers at "
                + hosts
                + ". Check --kafka, and any security settings in --config.";
      }
      throw new CommandFailure(CommandFailure.FAILED, message, e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private static String rootCause(Throwable fault) {
    return fault.getCause() == null
        ? String.valueOf(fault.getMessage())
        : rootCause(fault.getCause());
  }
}
