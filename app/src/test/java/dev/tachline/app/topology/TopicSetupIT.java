package dev.tachline.app.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.TestBroker;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicGrowth;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class TopicSetupIT {
  private final Admin admin = TestBroker.shared().admin();
  private final Topics topics = TestBroker.shared().freshTopics();

  private void createEvents(Map<String, String> settings) throws Exception {
    admin
        .createTopics(List.of(new NewTopic(topics.events(), 2, (short) 1).configs(settings)))
        .all()
        .get();
  }

  @Test
  void anEventsTopicThatExistsKeepsItsPartitions() throws Exception {
    createEvents(Map.of("message.timestamp.type", "LogAppendTime"));

    TopicSetup.ensure(admin, topics, 5, null);

    assertThat(
            admin
                .describeTopics(List.of(topics.rerouted()))
                .allTopicNames()
                .get()
                .get(topics.rerouted())
                .partitions())
        .hasSize(2);
  }

  @Test
  void theProducersClockIsRefused() throws Exception {
    createEvents(Map.of());

    assertThatThrownBy(() -> TopicSetup.ensure(admin, topics, 2, null))
        .isInstanceOf(TopicSetupException.class)
        .hasMessageContaining("message.timestamp.type=CreateTime");
  }

  @Test
  void compactionIsRefused() throws Exception {
    createEvents(Map.of("message.timestamp.type", "LogAppendTime", "cleanup.policy", "compact"));

    assertThatThrownBy(() -> TopicSetup.ensure(admin, topics, 2, null))
        .hasMessageContaining("cleanup.policy=compact");
  }

  @Test
  void anInternalTopicThatWouldExpireIsRefused() throws Exception {
    admin
        .createTopics(
            List.of(
                new NewTopic(topics.partials(), 2, (short) 1)
                    .configs(Map.of("message.timestamp.type", "LogAppendTime"))))
        .all()
        .get();

    assertThatThrownBy(() -> TopicSetup.ensure(admin, topics, 2, null))
        .hasMessageContaining(topics.partials() + " has retention.ms=");
  }

  @Test
  void addedPartitionsAreRefusedForAnEngineThatCannotTakeThem() throws Exception {
    TopicSetup.ensure(admin, topics, 1, null);

    admin.createPartitions(Map.of(topics.events(), NewPartitions.increaseTo(2))).all().get();

    Awaitility.await()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> TopicSetup.ensure(admin, topics, 1, null))
                    .hasMessageContaining("has 2 partitions, but the pipeline was set up for 1"));
  }

  @Test
  void growingNeverShrinksAndLeavesTheFlinkJobsTopicsAlone() {
    TopicSetup.ensure(admin, topics, 2, null);
    assertThatThrownBy(() -> TopicGrowth.growTo(admin, topics, 1))
        .hasMessageContaining("has 2 partitions already");

    TopicSetup.claimForFlink(admin, topics, null);

    assertThatThrownBy(() -> TopicGrowth.growTo(admin, topics, 4))
        .hasMessageContaining("The Flink job");
    assertThat(TopicSetup.checkEvents(admin, topics)).isEqualTo(2);
  }

  @Test
  void aRoleSetsUpOnlyItsOwnTopicsAndEveryFaultIsNamedAtOnce() throws Exception {
    createEvents(Map.of("cleanup.policy", "compact"));
    TopicLayout layout = new TopicLayout(topics, 2, null, Map.of());

    assertThatThrownBy(() -> TopicSetup.ensure(admin, layout, Set.of(Role.INGEST)))
        .hasMessageContainingAll("message.timestamp.type=CreateTime", "cleanup.policy=compact");
    assertThat(admin.listTopics().names().get()).doesNotContain(topics.requests());
  }

  @Test
  void moreReplicasThanBrokersIsNamed() {
    assertThatThrownBy(() -> TopicSetup.ensure(admin, topics, 1, (short) 3))
        .hasMessageContainingAll("Cannot create", "replication factor");
  }
}
