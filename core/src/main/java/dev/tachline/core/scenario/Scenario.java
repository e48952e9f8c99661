package dev.tachline.core.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * One run of the simulator. The same scenario always gives the same events.
 *
 * @param duration how long requests arrive for; those still running then are left to finish
 */
public record Scenario(
    long seed,
    Duration duration,
    Routing routing,
    List<Pool> pools,
    List<Workload> workloads,
    List<Incident> incidents) {

  /** A healthy fleet of two models, five nodes and three tenants, at 5 requests a second. */
  public static final Scenario DEFAULT =
      new Scenario(
          1,
          Duration.ofMinutes(10),
          Routing.LEAST_LOADED,
          List.of(
              new Pool("llama-70b", 3, Engine.DEFAULT, Map.of()),
              new Pool(
                  "llama-8b",
                  2,
                  new Engine(
                      Engine.Prefill.DISAGGREGATED,
                      8,
                      500,
                      400_000,
                      400_000,
                      512,
                      0,
                      0.7,
                      new StepCosts(7000, 80, 15, 20_000, 10_000)),
                  Map.of())),
          List.of(
              Workload.of("acme", "llama-70b", 2.5, new Workload.Lengths(1500, 150, 0.5, 1024, 4)),
              Workload.of("globex", "llama-70b", 1, new Workload.Lengths(600, 200, 0.5, 0, 1)),
              Workload.of("initech", "llama-8b", 1.5, new Workload.Lengths(1200, 100, 0.5, 0, 1))),
          List.of());

  /** How a request is given to one of its model's nodes. */
  public enum Routing {
    LEAST_LOADED,
    ROUND_ROBIN,
    RANDOM,
    /** To the node that has the most of its prompt cached, unless that node is far busier. */
    PREFIX
  }

  public Scenario {
    pools = List.copyOf(pools);
    workloads = List.copyOf(workloads);
    incidents = List.copyOf(incidents);
  }

  public double ratePerSecond() {
    return workloads.stream().mapToDouble(Workload::ratePerSecond).sum();
  }

  public Scenario withSeed(long other) {
    return new Scenario(other, duration, routing, pools, workloads, incidents);
  }

  public Scenario withDuration(Duration other) {
    return new Scenario(seed, other, routing, pools, workloads, incidents);
  }

  public Scenario withIncidents(Incident... others) {
    return new Scenario(seed, duration, routing, pools, workloads, List.of(others));
  }

  /** Scales every tenant's traffic, so that together they send this much. */
  public Scenario withRate(double totalPerSecond) {
    double scale = totalPerSecond / ratePerSecond();
    return withEach(each -> each.withArrivals(each.ratePerSecond() * scale, each.arrivals()));
  }

  public Scenario withArrivals(Workload.Arrivals arrivals) {
    return withEach(each -> each.withArrivals(each.ratePerSecond(), arrivals));
  }

  private Scenario withEach(UnaryOperator<Workload> change) {
    return new Scenario(
        seed, duration, routing, pools, workloads.stream().map(change).toList(), incidents);
  }
}
