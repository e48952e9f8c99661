package dev.tachline.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.schemas.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicRulesTest {
  private static final TopicLayout LAYOUT =
      new TopicLayout(new Topics("t"), 4, (short) 3, Map.of());

  private final Map<String, TopicFacts> cluster = new HashMap<>();

  @BeforeEach
  void createAsTachlineWould() {
    LAYOUT
        .all()
        .forEach(
            spec ->
                cluster.put(
                    spec.name(),
                    new TopicFacts(spec.partitions(), 3, new HashMap<>(spec.settings()))));
  }

  @Test
  void noTopicKeepsATenantsNameForEver() {
    cluster.forEach(
        (name, facts) -> {
          if (name.endsWith("-changelog")) {
            assertThat(facts.settings()).containsEntry("max.compaction.lag.ms", "604800000");
          } else if (!name.equals("t.progress") && !name.contains(".internal.")) {
            assertThat(facts.settings()).containsEntry("cleanup.policy", "delete");
            assertThat(facts.number("retention.ms", -1)).isPositive();
          }
        });
  }

  @Test
  void whatTachlineCreatesHasNoProblem() {
    assertThat(problems()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "events | message.timestamp.type | CreateTime | true",
        "internal.reports | message.timestamp.type | CreateTime | true",
        "requests | message.timestamp.type | CreateTime | false",
        "events | cleanup.policy | compact,delete | true",
        "windows | cleanup.policy | compact | true",
        "usage | cleanup.policy | compact | true",
        "internal.streams-requests-changelog | cleanup.policy | compact,delete | true",
        "internal.streams-join-journal-changelog | cleanup.policy | delete | true",
        "alerts | cleanup.policy | compact | false",
        "alerts | retention.ms | 604800000 | false",
        "progress | cleanup.policy | delete | false",
        "internal.partials | retention.ms | 604800000 | true",
        "internal.rerouted | retention.bytes | 1000000000 | true",
        "events | retention.ms | 3600000 | false",
        "requests | retention.bytes | 1000000000 | false",
        "internal.rerouted | max.message.bytes | 1048588 | true",
        "dead-letters | max.message.bytes | 100000 | true",
        "events | max.message.bytes | 100000 | false",
        "events | min.insync.replicas | 1 | false",
        "events | min.insync.replicas | 4 | false",
        "usage | unclean.leader.election.enable | true | false"
      })
  void aSettingThatBreaksAGuaranteeIsNamed(
      String topic, String setting, String value, boolean fatal) {
    cluster.get("t." + topic).settings().put(setting, value);

    assertThat(problems()).singleElement().returns(fatal, TopicProblem::fatal);
    assertThat(problems().get(0).sentence())
        .startsWith("t.%s has %s=%s. Set it to ".formatted(topic, setting, value));
  }

  @ParameterizedTest
  @CsvSource({
    "retention.ms, -1",
    "retention.ms, 86400000",
    "max.message.bytes, 1000012",
    "min.insync.replicas, 3"
  })
  void otherChoicesAreLeftToTheUser(String setting, String value) {
    cluster.get("t.requests").settings().put(setting, value);

    assertThat(problems()).isEmpty();
  }

  @Test
  void everyProblemIsGivenOnceWithTheFatalOnesFirst() {
    cluster.values().forEach(facts -> facts.settings().put("min.insync.replicas", "1"));
    cluster.compute("t.usage", (name, facts) -> new TopicFacts(9, 1, facts.settings()));
    cluster.compute(
        "t.internal.streams-requests-changelog",
        (name, facts) -> new TopicFacts(6, 3, facts.settings()));

    assertThat(problems())
        .extracting(TopicProblem::found, problem -> problem.topics().size())
        .containsExactly(
            tuple("6 partitions, but t.events has 4", 1),
            tuple("min.insync.replicas=1", 14),
            tuple("a replication factor of 1", 1));
  }

  @Test
  void anEventsTopicThatHasGrownRefusesNoStart() {
    cluster.compute("t.events", (name, facts) -> new TopicFacts(6, 3, facts.settings()));

    assertThat(problems())
        .singleElement()
        .returns(false, TopicProblem::fatal)
        .returns(5, problem -> problem.topics().size())
        .extracting(TopicProblem::sentence)
        .asString()
        .contains("have 4 partitions, but t.events has 6", "--grow-to 6");
  }

  @Test
  void changelogsAreReplicatedLikeTheRestUnlessKafkaStreamsIsToldOtherwise() {
    var own =
        new TopicLayout(
            LAYOUT.topics(),
            4,
            (short) 3,
            Map.of("replication.factor", "5", "topic.segment.ms", "9"));

    assertThat(LAYOUT.all()).extracting(TopicSpec::replication).containsOnly((short) 3);
    assertThat(own.all())
        .filteredOn(spec -> spec.replication() == 5 && spec.settings().containsKey("segment.ms"))
        .extracting(TopicSpec::name)
        .hasSize(4)
        .allMatch(name -> name.endsWith("-changelog"));
  }

  private List<TopicProblem> problems() {
    return new TopicSurvey(LAYOUT.all(), cluster, Set.of(), 3).problems();
  }
}
