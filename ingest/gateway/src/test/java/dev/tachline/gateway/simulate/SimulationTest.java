package dev.tachline.gateway.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.scenario.Engine;
import dev.tachline.core.scenario.Engine.Prefill;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.scenario.StepCosts;
import dev.tachline.core.scenario.Workload;
import dev.tachline.schemas.json.EventJson;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Workload.Endings NEVER_EARLY =
      new Workload.Endings(0, 0, Duration.ofHours(1));

  /** A step takes 10 ms, and 1,000 prompt tokens 100 ms and 1% more for attention. */
  private static final StepCosts COSTS = new StepCosts(10_000, 0, 0, 100_000, 30_000);

  @Test
  void theSameScenarioGivesTheSameBytesAndAnotherSeedDoesNot() {
    Scenario scenario = Scenario.DEFAULT.withDuration(Duration.ofSeconds(10));

    assertThat(json(scenario))
        .isNotEmpty()
        .isEqualTo(json(scenario))
        .doesNotContainAnyElementsOf(json(scenario.withSeed(2)));
  }

  @Test
  void aRequestAloneTakesWhatItsStepsCost() {
    List<RequestRecord> requests = run(fleet(engine(Prefill.DISAGGREGATED, 1, 0), 1, 0.05, 0));

    assertThat(median(requests, each -> each.latency().ttftMicros()))
        .isCloseTo(111_000, withinPercentage(3));
    assertThat(median(requests, each -> each.latency().ttstMicros()))
        .isCloseTo(40_000, withinPercentage(3));
    assertThat(median(requests, each -> each.latency().e2eMicros()))
        .isCloseTo(111_000 + 30_000 + 49 * 10_000, withinPercentage(3));
  }

  @Test
  void oneSlotQueuesAsPollaczekAndKhinchinePredict() {
    double service = 0.111 + 49 * 0.010;
    double load = 0.6;
    Scenario scenario =
        fleet(engine(Prefill.BLOCKING, 1, 0), 1, load / service, 0)
            .withDuration(Duration.ofHours(3));

    double queued =
        run(scenario).stream()
            .mapToDouble(each -> each.stagesMicros().get("queue") / 1e6)
            .average()
            .orElseThrow();

    assertThat(queued).isCloseTo(load * service / (2 * (1 - load)), withinPercentage(10));
  }

  @ParameterizedTest
  // Blocking prefills may come back to back, as far as the batch has room: 15 of them.
  @CsvSource({"BLOCKING, 115000, 1800000", "CHUNKED, 19000, 22000", "DISAGGREGATED, 9500, 10500"})
  void theKindOfPrefillDecidesHowLongAnswersStall(Prefill prefill, long least, long most) {
    long longest =
        run(fleet(engine(prefill, 16, 0), 1, 3, 0)).stream()
            .flatMapToLong(each -> Arrays.stream(each.timeline().get(0).gapsMicros()).skip(1))
            .max()
            .orElseThrow();

    assertThat(longest).isBetween(least, most);
  }

  @Test
  void aCachedPrefixIsNotProcessedAgain() {
    List<RequestRecord> requests = run(fleet(engine(Prefill.BLOCKING, 16, 0), 1, 0.05, 600));

    assertThat(requests.get(0).tokens().cachedInput()).isZero();
    assertThat(requests.stream().skip(1)).allMatch(each -> each.tokens().cachedInput() == 600);
    assertThat(median(requests, each -> each.latency().ttftMicros()))
        .isCloseTo(50_600, withinPercentage(3));
  }

  @Test
  void speculationPutsSeveralTokensInAChunk() {
    List<RequestRecord> requests = run(fleet(engine(Prefill.BLOCKING, 16, 2), 1, 1, 0));

    assertThat(requests).allMatch(each -> each.timeline().get(0).tokens() == 50);
    // With two guesses that are each right half the time, a step gives 1 + 1/2 + 1/4 tokens.
    assertThat(median(requests, RequestRecord::chunks))
        .isCloseTo(1 + 49 / 1.75, withinPercentage(5));
  }

  @Test
  void everyShapeOfEventsTellsTheSameStory() {
    Scenario scenario = Scenario.DEFAULT.withDuration(Duration.ofSeconds(20));
    List<Latency> batched =
        run(scenario, Reporting.DEFAULT).stream().map(RequestRecord::latency).toList();

    for (Reporting.Shape shape : Reporting.Shape.values()) {
      assertThat(run(scenario, new Reporting(shape, false)))
          .allMatch(each -> each.stagesMicros().isEmpty())
          .extracting(RequestRecord::latency)
          .isEqualTo(batched);
    }
  }

  @Test
  void advancingEmitsNothingFromTheFuture() {
    List<Event> events = new ArrayList<>();
    var simulation = new Simulation(Scenario.DEFAULT, START, Reporting.DEFAULT, events::add);
    long limitMicros = Micros.of(START.plusSeconds(20));

    assertThat(simulation.advanceTo(limitMicros)).isTrue();

    assertThat(events).isNotEmpty().allMatch(event -> event.timeMicros() <= limitMicros);
  }

  @ParameterizedTest
  @CsvSource({"POISSON, 0.7, 1.3", "BURSTY, 5, 50"})
  void arrivalsKeepTheirRateAndScatterAsTheirKindDoes(
      Workload.Arrivals arrivals, double least, double most) {
    Scenario scenario =
        fleet(engine(Prefill.CHUNKED, 64, 0), 4, 5, 0)
            .withArrivals(arrivals)
            .withDuration(Duration.ofMinutes(40));
    double[] counts = new double[240];
    run(scenario).forEach(each -> counts[(int) (second(each) / 10)]++);

    double mean = Arrays.stream(counts).average().orElseThrow();
    assertThat(mean).isCloseTo(50, withinPercentage(10));
    assertThat(
            Arrays.stream(counts)
                    .map(count -> (count - mean) * (count - mean))
                    .average()
                    .orElseThrow()
                / mean)
        .isBetween(least, most);
  }

  @Test
  void aFullQueueThrottles() {
    assertThat(run(fleet(engine(Prefill.BLOCKING, 1, 0), 1, 5, 0)))
        .extracting(RequestRecord::status)
        .contains(Status.THROTTLED, Status.OK);
  }

  @Test
  void someRequestsFailOrAreCancelledAndNoneIsFlagged() {
    List<RequestRecord> requests =
        run(Scenario.DEFAULT.withIncidents(Incident.of(Kind.ERRORS, Duration.ZERO, Scope.ALL)));

    assertThat(requests).allMatch(each -> each.flags().equals(new Flags(false, false, false)));
    assertThat(
            (double) requests.stream().filter(each -> each.status() == Status.ERROR).count()
                / requests.size())
        .isCloseTo(0.2, within(0.03));
    assertThat(requests).anyMatch(each -> each.status() == Status.CANCELLED);
  }

  @Test
  void aHungNodeHoldsItsRequestsUntilItRecovers() {
    List<RequestRecord> requests = run(stopped(Kind.HUNG_NODE));

    assertThat(requests).allMatch(each -> each.status() == Status.OK);
    assertThat(
            requests.stream()
                .filter(each -> onSecondNode(each) && second(each) >= 60 && second(each) < 120))
        .isNotEmpty()
        .allMatch(each -> second(each) + each.latency().ttftMicros() / 1e6 >= 120);
  }

  @Test
  void aDeadNodeLosesItsRequestsAndGetsNoMoreUntilItIsBack() {
    List<RequestRecord> requests =
        run(stopped(Kind.DEAD_NODE)).stream().filter(SimulationTest::onSecondNode).toList();

    assertThat(requests)
        .anyMatch(each -> each.status() == Status.LOST)
        .noneMatch(each -> second(each) >= 60 && second(each) < 120);
    assertThat(requests.stream().filter(each -> second(each) >= 120))
        .isNotEmpty()
        .allMatch(each -> each.status() == Status.OK);
  }

  @Test
  void aNodeThatNeverRecoversEndsTheRunOnceCallersLeave() {
    Scenario scenario =
        Scenario.DEFAULT
            .withDuration(Duration.ofSeconds(10))
            .withIncidents(Incident.of(Kind.HUNG_NODE, Duration.ZERO, Scope.ALL));

    assertThat(run(scenario)).isNotEmpty().allMatch(each -> each.status() == Status.CANCELLED);
  }

  private static Scenario stopped(Kind kind) {
    return fleet(engine(Prefill.CHUNKED, 16, 0), 2, 8, 0)
        .withDuration(Duration.ofMinutes(3))
        .withIncidents(
            Incident.of(kind, Duration.ofMinutes(1), new Scope(null, null, "m-2"))
                .lasting(Duration.ofMinutes(1)));
  }

  private static boolean onSecondNode(RequestRecord request) {
    return request.identity().node().equals("m-2");
  }

  private static double second(RequestRecord request) {
    return (request.arrivalMicros() - Micros.of(START)) / 1e6;
  }

  private static Engine engine(Prefill prefill, int slots, int draftTokens) {
    return new Engine(prefill, slots, 100, 1_000_000, 100_000, 100, draftTokens, 0.5, COSTS);
  }

  private static Scenario fleet(Engine engine, int nodes, double rate, int prefixTokens) {
    var lengths = new Workload.Lengths(1000, 50, 0, prefixTokens, 1);
    var workload =
        new Workload(
            "t", "m", null, rate, Workload.Arrivals.POISSON, lengths, Map.of(), NEVER_EARLY);
    return new Scenario(
        1,
        Duration.ofMinutes(10),
        Scenario.Routing.LEAST_LOADED,
        List.of(new Pool("m", nodes, engine, Map.of())),
        List.of(workload),
        List.of());
  }

  private static List<RequestRecord> run(Scenario scenario) {
    return run(scenario, Reporting.DEFAULT);
  }

  private static List<RequestRecord> run(Scenario scenario, Reporting reporting) {
    List<RequestRecord> requests = new ArrayList<>();
    var assembler = new BatchAssembler(Policy.DEFAULT, requests::add);
    new Simulation(scenario, START, reporting, assembler::accept).run();
    assembler.finish();
    return requests;
  }

  private static List<String> json(Scenario scenario) {
    List<String> lines = new ArrayList<>();
    new Simulation(
            scenario,
            START,
            Reporting.DEFAULT,
            event -> lines.add(new String(EventJson.write(event), UTF_8)))
        .run();
    return lines;
  }

  private static double median(
      List<RequestRecord> requests, ToDoubleFunction<RequestRecord> figure) {
    return requests.stream().mapToDouble(figure).sorted().toArray()[requests.size() / 2];
  }
}
