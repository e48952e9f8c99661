package dev.tachline.app.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.diagnosis.Cause;
import dev.tachline.core.diagnosis.Explanation;
import dev.tachline.core.diagnosis.Finding;
import dev.tachline.core.diagnosis.Inquiry;
import dev.tachline.core.diagnosis.Question;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.gateway.simulate.Reporting;
import dev.tachline.gateway.simulate.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InquiryTest {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Duration PERIOD = Duration.ofMinutes(2);
  private static final Instant AT = START.plus(PERIOD);
  private static final Scenario FLEET = Scenario.DEFAULT.withDuration(PERIOD.multipliedBy(2));
  private static final Scope ACME = new Scope(null, "acme", null);
  private static final Scope GLOBEX = new Scope(null, "globex", null);
  private static final Scope SECOND_NODE = new Scope(null, null, "llama-70b-2");

  @Test
  void namesOnlyTheModelThatWasHit() {
    assertThat(
            summaries(
                run(Incident.of(Kind.SLOW_DECODE, PERIOD, new Scope("llama-8b", null, null)))))
        .containsExactly("slow_decode llama-8b null null");
  }

  @Test
  void blamesTheTenantWhosePrefillsOverlapTheStallsAndNotTheBusiest() {
    List<RequestRecord> requests = run(Incident.of(Kind.PREFILL_INTERFERENCE, PERIOD, GLOBEX));

    for (Detail detail : Detail.values()) {
      Finding top = new Trial("", null, null, null, AT, requests).findings(detail).get(0);
      assertThat(summary(top)).isEqualTo("prefill_interference llama-70b null globex");
      assertThat(top.inferred())
          .isEqualTo(detail == Detail.NO_STAGES || detail == Detail.BARE)
          .isEqualTo(top.evidence().contains("inferred"));
    }
  }

  @Test
  void muchLongerPromptsAllRoundAreNotInterferenceThoughTheyStallAnswers() {
    Scenario alone =
        new Scenario(
            1,
            FLEET.duration(),
            FLEET.routing(),
            FLEET.pools(),
            FLEET.workloads().subList(1, 2),
            List.of(Incident.of(Kind.LONGER_PROMPTS, PERIOD, GLOBEX).withSize(10)));

    assertThat(
            summaries(
                Trial.assemble(
                    events -> new Simulation(alone, START, Reporting.DEFAULT, events).run())))
        .startsWith("longer_prompts llama-70b null globex");
  }

  @Test
  void infersInterferenceFromEventsThatHoldNoGaps() {
    Scenario scenario =
        FLEET.withIncidents(
            new Incident(Kind.PREFILL_INTERFERENCE, PERIOD, null, null, GLOBEX, 20_000, 0.3, ""));
    List<RequestRecord> requests =
        Trial.assemble(
            events ->
                new Simulation(
                        scenario,
                        START,
                        new Reporting(Reporting.Shape.WHOLE, false),
                        event -> {
                          var whole = (Event.Request) event;
                          events.accept(
                              new Event.Request(
                                  whole.requestId(),
                                  whole.timeMicros(),
                                  whole.ttftMicros(),
                                  whole.e2eMicros(),
                                  null,
                                  null,
                                  whole.attribution(),
                                  whole.outcome()));
                        })
                    .run());

    assertThat(summaries(requests)).startsWith("prefill_interference llama-70b null globex");
  }

  @ParameterizedTest
  @EnumSource(Reporting.Shape.class)
  void aLogCutOffInMidSaturationStillShowsTheSurge(Reporting.Shape shape) {
    Scenario scenario =
        FLEET.withIncidents(Incident.of(Kind.TRAFFIC_UP, PERIOD, ACME).withSize(10));
    List<RequestRecord> requests =
        Trial.assemble(
            events ->
                new Simulation(scenario, START, new Reporting(shape, false), events)
                    .advanceTo(Micros.of(AT.plusSeconds(60))));

    assertThat(summaries(requests)).containsExactly("traffic_up llama-70b null acme");
  }

  @ParameterizedTest
  @EnumSource(names = {"HUNG_NODE", "DEAD_NODE"})
  void aNodeThatStoppedIsLostCapacity(Kind kind) {
    assertThat(summaries(run(Incident.of(kind, PERIOD, SECOND_NODE))))
        .startsWith("capacity_down llama-70b llama-70b-2 null");
  }

  @Test
  void aShortIncidentIsFoundAndMeasuredWithoutTheRecovery() {
    Explanation explanation =
        explain(
            Trial.after(AT),
            run(
                Incident.of(Kind.SLOW_DECODE, PERIOD, new Scope("llama-70b", null, null))
                    .withSize(3)
                    .lasting(Duration.ofSeconds(40))));

    assertThat(explanation.findings())
        .extracting(Finding::cause)
        .containsExactly(Cause.SLOW_DECODE);
    assertThat(Micros.toInstant(explanation.compared().get(0).after().toMicros()))
        .isBefore(AT.plusSeconds(45));
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void theEndOfAnIncidentIsNoFinding(Kind kind) {
    Scope scope =
        kind == Kind.HUNG_NODE || kind == Kind.DEAD_NODE
            ? SECOND_NODE
            : kind == Kind.PREFILL_INTERFERENCE ? GLOBEX : Scope.ALL;

    assertThat(
            summaries(
                run(Incident.of(kind, Duration.ZERO, scope).lasting(PERIOD.minusSeconds(20)))))
        .isEmpty();
  }

  @Test
  void trafficThatRoseHarmlesslyIsNoFinding() {
    assertThat(summaries(run(Incident.of(Kind.TRAFFIC_UP, PERIOD, Scope.ALL).withSize(2))))
        .isEmpty();
  }

  @Test
  void aHarmlessRiseInTrafficIsNotBlamedForSomethingElse() {
    List<RequestRecord> requests =
        run(
            Incident.of(Kind.TRAFFIC_UP, PERIOD, Scope.ALL).withSize(1.6),
            Incident.of(Kind.SLOW_DECODE, PERIOD, SECOND_NODE));

    assertThat(summaries(requests)).containsExactly("slow_decode llama-70b llama-70b-2 null");
  }

  @Test
  void aTenantLearnsTheCauseAndNothingOfTheOthers() {
    List<RequestRecord> requests =
        run(
            Incident.of(Kind.PREFILL_INTERFERENCE, PERIOD, GLOBEX),
            Incident.of(Kind.ERRORS, PERIOD, GLOBEX));

    Explanation victim = explain(new Question(AT, null, null, null, "acme", true), requests);
    Explanation elsewhere = explain(new Question(AT, null, null, null, "initech", true), requests);

    assertThat(victim.findings())
        .extracting(Finding::cause)
        .startsWith(Cause.PREFILL_INTERFERENCE)
        .doesNotContain(Cause.ERRORS);
    assertThat(victim.toString())
        .contains("another tenant")
        .doesNotContain("globex", "initech", "llama-8b");
    assertThat(elsewhere.findings()).isEmpty();
    assertThat(elsewhere.toString()).doesNotContain("globex", "acme", "llama-70b");
  }

  @Test
  void holdsOnlyTheRequestsNearestTheChangeAndSaysSo() {
    var inquiry = new Inquiry(Trial.after(AT), 400);
    run(Incident.of(Kind.SLOW_DECODE, PERIOD, SECOND_NODE)).forEach(inquiry::add);

    Explanation explanation = inquiry.conclude();

    assertThat(explanation.findings()).extracting(Finding::node).containsExactly("llama-70b-2");
    assertThat(
            explanation.compared().stream()
                .mapToInt(each -> each.before().requests() + each.after().requests())
                .sum())
        .isLessThanOrEqualTo(400);
    assertThat(explanation.notes()).anyMatch(note -> note.contains("only the 400 nearest"));
  }

  @Test
  void requestsWithAlmostNothingInThemBreakNothing() {
    var random = new Random(1);
    for (int round = 0; round < 150; round++) {
      long seed = random.nextLong();
      List<RequestRecord> requests = Trial.assemble(events -> sparse(new Random(seed), events));

      assertThat(explain(Trial.after(AT), requests).findings())
          .as("seed %d", seed)
          .allSatisfy(each -> assertThat(each.evidence()).doesNotContain("?", "NaN"));
    }
  }

  /** Each side leaves out fields, and sets its times and statuses, in its own way. */
  private static void sparse(Random random, Consumer<Event> events) {
    List<Status> statuses =
        List.of(
            Status.OK,
            Status.OK,
            Status.OK,
            Status.OK,
            Status.ERROR,
            Status.THROTTLED,
            Status.CANCELLED);
    for (int side = -1; side < 1; side++) {
      int has = random.nextInt(64) | random.nextInt();
      long scale = random.nextInt(3) * random.nextLong(100_000);
      long spacing = random.nextInt(4) * 200_000L;
      Status status = statuses.get(random.nextInt(statuses.size()));
      for (int i = 0; i < 60; i++) {
        long[] gaps = random.longs(8, scale, 2 * scale + 1).toArray();
        var tokens = (has & 1) == 0 ? StatedTokens.NONE : StatedTokens.of(scale, 9L);
        Map<String, Long> stages =
            (has & 2) == 0
                ? Map.of()
                : Map.of("queue", scale, "prefill", scale, "kv_transfer", scale, "tool", scale);
        events.accept(
            new Event.Request(
                side + "-" + i,
                Micros.of(AT) + side * 60_000_000L + i * spacing,
                (has & 4) == 0 ? null : 4 * scale,
                (has & 8) == 0 ? null : 4 * scale + Arrays.stream(gaps).sum(),
                (has & 16) == 0 ? null : gaps,
                null,
                new Attribution(
                    "m",
                    "t" + i % 2,
                    (has & 32) == 0 ? null : "n" + i % 3,
                    null,
                    Map.of(),
                    "p",
                    null),
                new Outcome(status, null, null, tokens, null, false, true, stages)));
      }
    }
  }

  private static List<RequestRecord> run(Incident... incidents) {
    return Trial.assemble(
        events ->
            new Simulation(FLEET.withIncidents(incidents), START, Reporting.DEFAULT, events).run());
  }

  private static Explanation explain(Question question, List<RequestRecord> requests) {
    var inquiry = new Inquiry(question);
    requests.forEach(inquiry::add);
    return inquiry.conclude();
  }

  private static List<String> summaries(List<RequestRecord> requests) {
    return explain(Trial.after(AT), requests).findings().stream()
        .map(InquiryTest::summary)
        .toList();
  }

  private static String summary(Finding finding) {
    return finding.cause().key()
        + " "
        + finding.model()
        + " "
        + finding.node()
        + " "
        + finding.tenant();
  }
}
