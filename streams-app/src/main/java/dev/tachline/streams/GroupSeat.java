package dev.tachline.streams;

import static dev.tachline.topics.TopicSetup.await;

import dev.tachline.topics.TopicSetupException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * A lock against every topology and against other processes that want it, made of the topology's
 * consumer group. Kafka lets no member in whose assignor differs from the others', so a plain
 * consumer and Kafka Streams shut each other out. Of plain ones, only one gets the first partition.
 */
final class GroupSeat {
  private static final String CLIENT_ID = "tachline-growth";
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration ANSWER_WAIT = Duration.ofSeconds(5);

  private final Admin admin;
  private final PipelineSettings settings;

  GroupSeat(Admin admin, PipelineSettings settings) {
    this.admin = admin;
    this.settings = settings;
  }

  /**
   * Waits for its turn, and runs the work. A holder that freezes loses the seat without knowing, so
   * the work must also fence its writes.
   *
   * @throws InconsistentGroupProtocolException while a topology is in the group
   */
  void runAlone(Runnable work) {
    removeOwnTopology();
    TopicPartition seat = new TopicPartition(settings.topics().reports(), 0);
    var member =
        new KafkaConsumer<>(
            memberSettings(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    try {
      member.subscribe(List.of(seat.topic()));
      while (!member.assignment().contains(seat)) {
        member.poll(POLL);
      }
      work.run();
    } finally {
      // An interrupted consumer would not leave, and hold up the next start for a session timeout.
      boolean interrupted = Thread.interrupted();
      member.close(CloseOptions.timeout(ANSWER_WAIT));
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Whether any process has the seat or waits for it. */
  boolean isSought() {
    return members().stream().anyMatch(member -> member.clientId().equals(CLIENT_ID));
  }

  /** A stopped topology keeps its place until its session ends, in case it comes back. */
  private void removeOwnTopology() {
    String instance = StreamsProperties.instanceId(settings.stateDir());
    List<MemberToRemove> own =
        members().stream()
            .flatMap(member -> member.groupInstanceId().stream())
            .filter(id -> id.startsWith(instance))
            .map(MemberToRemove::new)
            .toList();
    if (!own.isEmpty()) {
      var options = new RemoveMembersFromConsumerGroupOptions(own);
      await(
          admin
              .removeMembersFromConsumerGroup(settings.applicationId(), options)
              .all()
              .thenApply(nothing -> own),
          "leave the group " + settings.applicationId());
    }
  }

  private List<MemberDescription> members() {
    return membersOf(admin, settings.applicationId());
  }

  static List<MemberDescription> membersOf(Admin admin, String group) {
    var options = new DescribeConsumerGroupsOptions().timeoutMs((int) ANSWER_WAIT.toMillis());
    try {
      return await(admin.describeConsumerGroups(List.of(group), options).all(), "describe " + group)
          .values()
          .stream()
          .flatMap(found -> found.members().stream())
          .toList();
    } catch (TopicSetupException e) {
      if (e.getCause() instanceof GroupIdNotFoundException) {
        return List.of();
      }
      throw e;
    }
  }

  private Map<String, Object> memberSettings() {
    Map<String, Object> member = new HashMap<>(settings.kafka());
    member.put(ConsumerConfig.GROUP_ID_CONFIG, settings.applicationId());
    member.put(ConsumerConfig.CLIENT_ID_CONFIG, CLIENT_ID);
    member.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
    member.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, RangeAssignor.class.getName());
    member.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    member.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    member.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
    // The holder does not poll while it works, and a newcomer's rebalance waits for it.
    int longestWorkMillis = (int) Duration.ofDays(7).toMillis();
    member.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, longestWorkMillis);
    member.put(ConsumerConfig.CONNECTIONS_MAX_IDLE_MS_CONFIG, longestWorkMillis);
    return member;
  }
}
