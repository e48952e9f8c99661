package dev.tachline.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates a pipeline's topics, and checks those that someone else created. A method that fails
 * throws {@link TopicSetupException}, with a message for the user.
 */
public final class TopicSetup {
  /** Room on the internal topics for a large event. Hosted Kafka allows little more. */
  public static final int MAX_INTERNAL_RECORD_BYTES = 8 * 1024 * 1024;

  public static final String SMALL_SEGMENT_BYTES = String.valueOf(32 * 1024 * 1024);

  private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
  private static final Duration METADATA_WAIT = Duration.ofSeconds(30);

  private TopicSetup() {}

  /** Sets up the topics of these roles. An events topic that exists keeps its partitions. */
  public static void ensure(Admin admin, TopicLayout layout, Set<Role> roles) {
    TopicSurvey own = TopicSurvey.take(admin, layout, fitted -> fitted.of(roles));
    boolean firstStart = !own.missing().isEmpty();
    ensure(admin, own);
    if (firstStart && !roles.contains(Role.STREAMS)) {
      // So that producers and consumers need not wait for the other roles.
      try {
        createMissing(admin, TopicSurvey.take(admin, layout, TopicLayout::forEitherEngine));
      } catch (TopicSetupException e) {
        LOG.info("The other roles' topics are left to them. {}", e.getMessage());
      }
    }
  }

  /**
   * Sets up all but Kafka Streams' changelogs, for an engine that cannot take added partitions.
   *
   * @param replication null for the broker's default
   */
  public static void ensure(
      Admin admin, Topics topics, int partitions, @Nullable Short replication) {
    TopicLayout layout = new TopicLayout(topics, partitions, replication, Map.of());
    TopicSurvey survey = TopicSurvey.take(admin, layout, TopicLayout::forEitherEngine);
    TopicFacts events = survey.found().get(topics.events());
    TopicFacts rerouted = survey.found().get(topics.rerouted());
    if (events != null && rerouted != null && events.partitions() > rerouted.partitions()) {
      throw new TopicSetupException(
          "%s has %d partitions, but the pipeline was set up for %d. Only the streams role can take up added partitions. See docs/partitions.md."
              .formatted(topics.events(), events.partitions(), rerouted.partitions()),
          null);
    }
    ensure(admin, survey);
  }

  private static void ensure(Admin admin, TopicSurvey survey) {
    createMissing(admin, survey);
    survey.problems().stream()
        .filter(problem -> !problem.fatal())
        .forEach(problem -> LOG.warn(problem.sentence()));
    requireSafe(survey);
  }

  /** Creates the missing topics, and adds them to the survey. */
  public static void createMissing(Admin admin, TopicSurvey survey) {
    List<TopicSpec> missing = survey.missing();
    create(admin, missing, new CreateTopicsOptions());
    for (TopicSpec topic : missing) {
      survey.look(admin, topic.name());
      awaitLeaders(
          admin, topic.name(), requireNonNull(survey.found().get(topic.name())).partitions());
    }
  }

  /** Fails as {@link #createMissing} would, and creates nothing. */
  public static void rehearseCreation(Admin admin, TopicSurvey survey) {
    create(admin, survey.missing(), new CreateTopicsOptions().validateOnly(true));
  }

  /** Checks what the topology's own inputs need, and returns the number of events partitions. */
  public static int check(Admin admin, Topics topics) {
    return check(admin, topics, Set.of(TopicKind.EVENTS, TopicKind.INTERNAL));
  }

  /** Checks an events topic alone, changing nothing, and returns its number of partitions. */
  public static int checkEvents(Admin admin, Topics topics) {
    return check(admin, topics, Set.of(TopicKind.EVENTS));
  }

  private static int check(Admin admin, Topics topics, Set<TopicKind> kinds) {
    TopicSurvey survey =
        TopicSurvey.take(
            admin,
            new TopicLayout(topics, 1, null, Map.of()),
            layout -> layout.all().stream().filter(topic -> kinds.contains(topic.kind())).toList());
    // The broker that listed them may not have heard of a new one yet.
    survey.missing().forEach(topic -> survey.look(admin, topic.name()));
    requireSafe(survey);
    return requireNonNull(survey.found().get(topics.events())).partitions();
  }

  private static void requireSafe(TopicSurvey survey) {
    List<String> fatal =
        survey.problems().stream().filter(TopicProblem::fatal).map(TopicProblem::sentence).toList();
    if (!fatal.isEmpty()) {
      throw new TopicSetupException(String.join(" ", fatal), null);
    }
  }

  /** Two engines on one prefix would each bill every request. */
  public static void requireNoFlinkJob(Admin admin, Topics topics) {
    if (exists(admin, topics.flinkReceipts())) {
      throw new TopicSetupException(
          "The Flink job processes %s, and the streams role would bill every request again. Leave that role out, as in --roles ingest,sinks,api. To switch engines, pause the senders for a minute, stop the job and delete the topic %s."
              .formatted(topics.events(), topics.flinkReceipts()),
          null);
    }
  }

  /** Creates the topic that marks the prefix as the Flink job's, if it is missing. */
  public static void claimForFlink(Admin admin, Topics topics, @Nullable Short replication) {
    TopicLayout layout = new TopicLayout(topics, 1, replication, Map.of());
    ensure(admin, TopicSurvey.take(admin, layout, fitted -> List.of(fitted.flinkReceipts())));
  }

  public static boolean exists(Admin admin, String topic) {
    return await(admin.listTopics().names(), "list the topics").contains(topic);
  }

  /** A topic that exists is no fault: another process may be starting at the same time. */
  private static void create(Admin admin, List<TopicSpec> topics, CreateTopicsOptions options) {
    Map<String, KafkaFuture<Void>> results =
        admin.createTopics(topics.stream().map(TopicSpec::toNewTopic).toList(), options).values();
    List<String> forbidden = new ArrayList<>();
    for (TopicSpec topic : topics) {
      try {
        await(
            requireNonNull(results.get(topic.name())).thenApply(nothing -> topic),
            "create " + topic.name());
      } catch (TopicSetupException e) {
        if (e.getCause() instanceof AuthorizationException) {
          forbidden.add(topic.name());
        } else if (e.getCause() instanceof InvalidReplicationFactorException) {
          throw new TopicSetupException(
              e.getMessage() + " Lower kafka.replication, or start more brokers.", e.getCause());
        } else if (!(e.getCause() instanceof TopicExistsException)) {
          throw e;
        }
      }
    }
    if (!forbidden.isEmpty()) {
      throw new TopicSetupException(
          "This principal can neither see nor create %s. Have an administrator run tachline topics --create, and grant the ACLs that it lists."
              .formatted(String.join(", ", forbidden)),
          null);
    }
  }

  /**
   * A new partition refuses writes for a moment. If it refuses a producer's first batch and takes
   * the second, it refuses the first for good, as out of order.
   */
  static void awaitLeaders(Admin admin, String topic, int partitions) {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (int partition = 0; partition < partitions; partition++) {
      ends.put(new TopicPartition(topic, partition), OffsetSpec.latest());
    }
    awaitKnown(() -> admin.listOffsets(ends).all(), topic);
  }

  /** Brokers learn of a new topic a moment after its creation returns. */
  static <T> T awaitKnown(Supplier<KafkaFuture<T>> call, String topic) {
    long started = System.nanoTime();
    while (true) {
      try {
        return await(call.get(), "describe " + topic);
      } catch (TopicSetupException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)
            || System.nanoTime() - started > METADATA_WAIT.toNanos()) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  /** The result, or a {@link TopicSetupException} that says "Cannot" and the action. */
  public static <T> T await(KafkaFuture<T> result, String action) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new TopicSetupException("Cannot " + action + ": " + cause.getMessage(), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TopicSetupException("Interrupted while trying to " + action + ".", e);
    }
  }
}
