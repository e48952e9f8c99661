package dev.tachline.app.explain;

import dev.tachline.core.diagnosis.Cause;
import dev.tachline.core.scenario.Engine;
import dev.tachline.core.scenario.Engine.Prefill;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.scenario.StepCosts;
import dev.tachline.core.scenario.Workload;
import dev.tachline.gateway.simulate.Reporting;
import dev.tachline.gateway.simulate.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Draws a fleet, its load and an incident from a seed, and runs the simulator on them. */
final class SimulatedTrials {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final List<String> TENANTS = List.of("acme", "globex", "initech", "umbrella");
  private static final double[] SHARES = {0.45, 0.3, 0.2, 0.05};

  private final SplittableRandom random;
  private final @Nullable Cause cause;
  private final boolean harmless;
  private final int nodes;
  private final double load;
  private final Workload.Lengths lengths;
  private final double prefillMicros;
  private final Engine engine;
  private final double rate;
  private final Duration period;

  private SimulatedTrials(long seed) {
    random = new SplittableRandom(seed);
    cause = Trial.causeOf(seed);
    nodes = random.nextInt(2, 9);
    // Of the healthy runs, one in three is near capacity, and one has a harmless rise in traffic.
    harmless = seed % 12 == 11;
    load =
        harmless
            ? random.nextDouble(0.1, 0.2)
            : seed % 12 == 10 ? random.nextDouble(0.7, 0.85) : random.nextDouble(0.25, 0.7);
    int input = random.nextInt(500, 4000);
    int prefix =
        cause == Cause.CACHE_HITS_DOWN || random.nextInt(3) == 0
            ? (int) (input * random.nextDouble(0.55, 0.85))
            : 0;
    lengths =
        new Workload.Lengths(
            input, random.nextInt(80, 220), random.nextDouble(0.3, 0.8), prefix, 2);
    double step = random.nextDouble(6000, 40_000);
    prefillMicros = step * random.nextDouble(1.5, 4);
    Prefill prefill =
        cause == Cause.KV_TRANSFER
            ? Prefill.DISAGGREGATED
            : cause == Cause.PREFILL_INTERFERENCE
                ? Prefill.BLOCKING
                : List.of(Prefill.values()).get(random.nextInt(3));
    var costs =
        new StepCosts(
            step,
            step * random.nextDouble(0.003, 0.015),
            step / 1000,
            prefillMicros * 1000 / (input - prefix),
            step * 500 / input);
    engine =
        new Engine(
            prefill,
            random.nextInt(8, 25),
            500,
            4_000_000,
            400_000,
            512,
            random.nextInt(5) == 0 ? 2 : 0,
            0.7,
            costs);
    rate = load * nodes * capacityPerNode(engine.maxBatch());
    period =
        Duration.ofSeconds(
            Math.round(
                Math.max(
                    random.nextInt(300, 1200) / rate, 15 * lengths.outputTokens() * step / 1e6)));
  }

  static Trial draw(long seed) {
    return new SimulatedTrials(seed).run(seed);
  }

  private Trial run(long seed) {
    var arrivals = random.nextInt(4) == 0 ? Workload.Arrivals.BURSTY : Workload.Arrivals.POISSON;
    List<Workload> workloads = new ArrayList<>();
    for (int i = 0; i < TENANTS.size(); i++) {
      Map<String, Duration> stages = i == 1 ? Map.of("retrieval", Duration.ofMillis(40)) : Map.of();
      workloads.add(
          new Workload(
              TENANTS.get(i),
              "m",
              null,
              rate * SHARES[i],
              arrivals,
              lengths,
              stages,
              Workload.Endings.DEFAULT));
    }
    Incident incident =
        cause != null
            ? incident(cause)
            : harmless ? of(Kind.TRAFFIC_UP, Scope.ALL, random.nextDouble(1.3, 2)) : null;
    var scenario =
        new Scenario(
            seed,
            period.multipliedBy(2),
            List.of(Scenario.Routing.values()).get(random.nextInt(4)),
            List.of(new Pool("m", nodes, engine, Map.of())),
            workloads,
            incident == null ? List.of() : List.of(incident));
    Scope scope = incident == null ? Scope.ALL : incident.scope();
    return new Trial(
        "seed " + seed,
        cause,
        scope.node(),
        scope.tenant(),
        START.plus(period),
        Trial.assemble(
            events ->
                new Simulation(scenario, START, new Reporting(Reporting.Shape.WHOLE, true), events)
                    .run()));
  }

  /** Sized so that it hurts: more traffic or less capacity must take the load past 100%. */
  private Incident incident(Cause planted) {
    boolean narrow = random.nextBoolean();
    int who = random.nextInt(3);
    Scope tenant = narrow ? new Scope(null, TENANTS.get(who), null) : Scope.ALL;
    Scope node =
        narrow ? new Scope(null, null, Pool.nodeName("m", 1 + random.nextInt(nodes))) : Scope.ALL;
    double overload = random.nextDouble(1.1, 1.8);
    return switch (planted) {
      case TRAFFIC_UP ->
          of(Kind.TRAFFIC_UP, tenant, 1 + (overload / load - 1) / (narrow ? SHARES[who] : 1));
      case CAPACITY_DOWN ->
          of(Kind.CAPACITY_DOWN, Scope.ALL, 1 - (double) slotsFor(overload) / engine.maxBatch());
      case LONGER_PROMPTS -> of(Kind.LONGER_PROMPTS, tenant, random.nextDouble(2, 5));
      case CACHE_HITS_DOWN -> of(Kind.CACHE_HITS_DOWN, tenant, random.nextDouble(0.7, 1));
      case SLOW_DECODE -> of(Kind.SLOW_DECODE, node, random.nextDouble(1.3, 3));
      case KV_TRANSFER -> of(Kind.KV_TRANSFER, node, random.nextDouble(6, 40));
      case SLOW_STAGE ->
          of(Kind.SLOW_STAGE, tenant, prefillMicros / 1e6 * random.nextDouble(2, 15));
      case ERRORS -> of(Kind.ERRORS, node, random.nextDouble(0.05, 0.3) * (narrow ? 3 : 1));
      case PREFILL_INTERFERENCE -> {
        double tokens = lengths.inputTokens() * random.nextDouble(10, 25);
        double ratePerSecond =
            Math.max(15.0 / (double) period.toSeconds(), rate * random.nextDouble(0.005, 0.02));
        yield new Incident(
            Kind.PREFILL_INTERFERENCE,
            period,
            null,
            null,
            new Scope(null, TENANTS.get(narrow ? 3 : who), null),
            tokens,
            ratePerSecond,
            "");
      }
    };
  }

  private Incident of(Kind kind, Scope scope, double size) {
    return Incident.of(kind, period, scope).withSize(size);
  }

  private int slotsFor(double overload) {
    int slots = engine.maxBatch();
    while (slots > 1 && rate / (nodes * capacityPerNode(slots)) < overload) {
      slots--;
    }
    return slots;
  }

  private double capacityPerNode(int slots) {
    StepCosts costs = engine.costs();
    double tokensPerStep = engine.draftTokens() == 0 ? 1 : 1 + 0.7 + 0.7 * 0.7;
    double answerMicros =
        lengths.outputTokens()
            / tokensPerStep
            * costs.decodeMicros(
                slots * (1 + engine.draftTokens()), (long) slots * lengths.inputTokens());
    double promptMicros = prefillMicros + costs.stepMicros();
    return 1e6
        / switch (engine.prefill()) {
          case BLOCKING -> answerMicros / slots + promptMicros;
          case CHUNKED -> answerMicros / slots + prefillMicros;
          case DISAGGREGATED -> Math.max((answerMicros + promptMicros) / slots, promptMicros);
        };
  }
}
