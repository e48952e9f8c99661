package dev.tachline.app.topology;

import static dev.tachline.app.topology.EngineContract.quick;
import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.PatternType.LITERAL;
import static org.apache.kafka.common.resource.PatternType.PREFIXED;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.alerts.Configured;
import dev.tachline.app.broker.SecureBroker;
import dev.tachline.app.services.Services;
import dev.tachline.app.simulate.CommandRun;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.Grant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.resource.ResourcePattern;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code tachline reprocess}, logged in with only the ACLs that docs/reprocessing.md lists. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class ReprocessIT {
  private static final String DEARER =
      """
      window: 1s
      prices: {rules: [{per_million: {input: 2, output: 10}}]}
      slos: [{name: strict, targets: {ttft: 1ms}}]
      """;

  private static SecureBroker broker;
  private static Map<String, String> superuser;

  @TempDir Path dir;

  @BeforeAll
  static void startBroker(@TempDir Path folder) throws Exception {
    broker = new SecureBroker(folder, List.of("replayer"));
    Node node = broker.admin().describeCluster().nodes().get().iterator().next();
    superuser = Map.of("bootstrap.servers", node.host() + ":" + node.port());
    List<AclBinding> acls =
        Stream.concat(grants("live", "trial"), grants("old", "next"))
            .flatMap(grant -> grant.bindingsFor("User:replayer").stream())
            .toList();
    broker.admin().createAcls(acls).all().get();
    Awaitility.await()
        .until(
            () ->
                broker.admin().describeAcls(AclBindingFilter.ANY).values().get().containsAll(acls));
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @Test
  void besideALivePipelineAndAfterAKillItGivesTheSameResults() throws Exception {
    String yaml = quick(4, 4);
    Topics trial = new Topics("trial");
    String[] command = command("live", yaml, "--output-prefix=trial", "--json");
    try (TestPipeline live = pipeline("live", yaml)) {
      live.start();
      live.awaitClock(0);
      UnrulyStream.play(List.of(live), ballast());

      try (TachlineProcess killed = TachlineProcess.start(dir, command);
          TestTopics result = new TestTopics(superuser, trial, live.registry)) {
        Awaitility.await()
            .atMost(TachlineProcess.PATIENCE)
            .until(() -> !topicsOf("trial").isEmpty());
        result.await(() -> assertThat(result.out.requests).as(killed.err()).isNotEmpty());
        killed.kill();
        CommandRun rerun = CommandRun.of((Object[]) command);

        assertThat(rerun.json().at("/events/read").asLong()).isEqualTo(live.out.tally().read());
        assertThat(rerun.json().path("cut_requests").asLong(-1)).isZero();
        live.awaitClock(0);
        result.await(() -> Answers.of(result).assertSameAs(Answers.of(live)));
        assertThat(result.alerts).isEmpty();
        assertThat(CommandRun.of((Object[]) command).out()).isEqualTo(rerun.out());
      }

      assertRefused("differs in its SLOs or prices", "live", DEARER, "--output-prefix=trial");
      assertRefused("still takes records", "live", yaml, "--output-prefix=next2", "--hand-over");
      try (TestPipeline intruder = pipeline("trial", yaml)) {
        assertThatThrownBy(intruder::start).hasMessageContaining("--roles sinks,api");
      }
      assertRefused("Nothing was deleted", "trial", yaml, "--output-prefix=live", "--delete");
      assertThat(run("live", yaml, "--output-prefix=trial", "--delete").exitCode()).isZero();
      Awaitility.await()
          .atMost(TachlineProcess.PATIENCE)
          .untilAsserted(() -> assertThat(topicsOf("trial")).isEmpty());
      assertThat(dir.resolve("work")).isEmptyDirectory();
    }
  }

  @Test
  void aLivePipelineGoesOnFromARangeThatWasHandedOver() throws Exception {
    long begin = nowMicros();
    try (TestPipeline old = pipeline("old", quick(600, 30));
        TestPipeline next = pipeline("next", DEARER)) {
      old.send(instant("before", "acme", begin), start("began-before", begin));
      Instant from = Instant.ofEpochMilli(System.currentTimeMillis() + 1);
      Awaitility.await().until(() -> Instant.now().isAfter(from));
      old.send(
          end("began-before", 0, begin + 9), instant("done", "acme", begin), start("open", begin));
      next.send(end("open", 1, begin + 9000), instant("done", "acme", begin));
      assertRefused("is in use", "old", DEARER, "--output-prefix=next");

      String[] handOver = {"--output-prefix=next", "--hand-over", "--from=" + from};
      String[] command = command("old", DEARER, handOver);
      var overtaken =
          CompletableFuture.supplyAsync(
              () -> CommandRun.of((Object[]) command), work -> new Thread(work).start());
      // Its range is settled by then, and its topology has yet to start.
      Awaitility.await()
          .atMost(TachlineProcess.PATIENCE)
          .until(() -> topicsOf("next").contains(next.topics.bookmark()));
      old.send(chunk("open", 0, begin + 5000));
      assertThat(overtaken.get().err()).contains("1 more records");
      assertThat(overtaken.get().exitCode()).isEqualTo(1);
      assertRefused("1 more records", "old", DEARER, handOver);
      assertThat(run("old", DEARER, "--output-prefix=next", "--delete").err())
          .contains("next.events holds events, and is kept");
      Awaitility.await()
          .atMost(TachlineProcess.PATIENCE)
          .untilAsserted(() -> assertThat(topicsOf("next")).containsExactly("next.events"));

      CommandRun run = run("old", DEARER, handOver);
      assertThat(run.out())
          .as(run.err())
          .contains("Reprocessed 4 events into next: 4 accepted", "cut by the range: 1,");
      next.start();

      // A reader that was there before the deletion would keep what it had read.
      try (TestTopics result = new TestTopics(superuser, next.topics, next.registry)) {
        result.await(
            () -> {
              assertThat(result.out.tally()).isEqualTo(new Tally(5, 1, 0));
              assertThat(result.out.requests)
                  .extracting(
                      RequestRecord::requestId,
                      RequestRecord::status,
                      record -> record.flags().incomplete())
                  .containsExactlyInAnyOrder(
                      tuple("done", Status.OK, false), tuple("open", Status.OK, false));
              assertThat(result.out.deadLetters)
                  .extracting(DeadLetter::requestId, DeadLetter::fault)
                  .containsExactly(tuple("began-before", Fault.CUT));
              JsonNode all = result.out.summary("none").at("/groups/0");
              // Twice 1,000 tokens in at 2, and one out at 10, for each million.
              assertThat(all.at("/cost/amount").asText()).isEqualTo("0.00402");
              assertThat(all.at("/goodput/missed/ttft").asInt()).isEqualTo(1);
            });
      }
      assertRefused("has been handed over", "old", DEARER, "--output-prefix=next", "--delete");
    }
  }

  private static Stream<Grant> grants(String source, String output) {
    return Stream.of(
        new Grant(
            new ResourcePattern(TOPIC, source + ".events", LITERAL),
            List.of(READ, DESCRIBE_CONFIGS)),
        new Grant(
            new ResourcePattern(TOPIC, output + ".", PREFIXED),
            List.of(CREATE, READ, WRITE, DELETE, DESCRIBE_CONFIGS)),
        new Grant(new ResourcePattern(GROUP, output + ".internal.streams", LITERAL), List.of(READ)),
        new Grant(
            new ResourcePattern(TRANSACTIONAL_ID, output + ".internal.", PREFIXED),
            List.of(WRITE)));
  }

  /** More than is fed ahead of the topology, so that the kill finds the feed unfinished. */
  private static List<String> ballast() {
    return Collections.nCopies(
        100,
        """
        {"type":"request","request_id":"ballast","time":"2026-03-02T10:00:00Z","model":"m","note":"%s"}"""
            .formatted("x".repeat(800_000)));
  }

  private static List<String> topicsOf(String prefix) throws Exception {
    return broker.admin().listTopics().names().get().stream()
        .filter(name -> name.startsWith(prefix + "."))
        .toList();
  }

  private TestPipeline pipeline(String prefix, String yaml) {
    return new TestPipeline(
        superuser, new Topics(prefix), Configured.from(yaml).policy(), dir.resolve(prefix));
  }

  private void assertRefused(String why, String source, String yaml, String... options)
      throws IOException {
    CommandRun run = run(source, yaml, options);
    assertThat(run.err()).contains(why);
    assertThat(run.exitCode()).isEqualTo(1);
  }

  private CommandRun run(String source, String yaml, String... options) throws IOException {
    return CommandRun.of((Object[]) command(source, yaml, options));
  }

  private String[] command(String source, String yaml, String... options) throws IOException {
    Path config =
        Files.writeString(
            Files.createTempFile(dir, "tachline", ".yaml"),
            "%skafka: {topic_prefix: %s, client: %s}"
                .formatted(yaml, source, broker.clientYaml("replayer")));
    return Stream.concat(
            Stream.of(
                "reprocess",
                "--config=" + config,
                "--kafka=" + broker.address(),
                "--registry=" + Services.shared().registry(),
                "--data-dir=" + dir.resolve("work")),
            Stream.of(options))
        .toArray(String[]::new);
  }
}
