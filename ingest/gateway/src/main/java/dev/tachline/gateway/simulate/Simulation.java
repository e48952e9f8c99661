package dev.tachline.gateway.simulate;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.scenario.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a scenario. Events come in the order in which nodes would send them. Memory follows
 * the open requests, which the queues bound, and not the length of the run.
 */
public final class Simulation {
  private static final long TICK_MICROS = 1_000_000;

  private final Agenda agenda = new Agenda();
  private final List<Callers> callers = new ArrayList<>();
  private final Scenario scenario;
  private final long startMicros;
  private final Dice dice;
  private final Fleet fleet;
  private long arrivalsEndMicros;

  /** A run with the arrivals that the scenario describes. */
  public Simulation(Scenario scenario, Instant start, Reporting reporting, Consumer<Event> events) {
    this(scenario, null, start, reporting, events);
  }

  /**
   * With a trace, its rows give the arrivals and lengths. Each goes to one of the scenario's
   * tenants, in proportion to their rates. A fault in it is an {@link UncheckedIOException}.
   */
  public Simulation(
      Scenario scenario,
      @Nullable Trace trace,
      Instant start,
      Reporting reporting,
      Consumer<Event> events) {
    this.scenario = scenario;
    this.startMicros = Micros.of(start);
    this.arrivalsEndMicros = Micros.of(scenario.duration());
    this.dice = new Dice(scenario.seed());
    var conditions = new Conditions(scenario.incidents(), agenda);
    // Different runs must not look like duplicates of each other to a pipeline.
    int run = Objects.hash(scenario.toString(), startMicros, trace == null ? "" : trace.name());
    fleet =
        new Fleet(
            scenario,
            agenda,
            conditions,
            dice.split(),
            new Recorder.Outlet(reporting, startMicros, events),
            "sim-%08x-".formatted(run));
    for (Workload workload : scenario.workloads()) {
      callers.add(
          new Callers(workload, agenda, conditions, fleet, dice.split(), arrivalsEndMicros));
    }
    if (trace == null) {
      callers.forEach(Callers::startUsualTraffic);
    } else {
      agenda.after(0, () -> replayNext(trace));
    }
    callers.forEach(each -> scenario.incidents().forEach(each::startLongPrompts));
    agenda.after(TICK_MICROS, this::tick);
  }

  /** Emits all that happens up to a time since the epoch. False once the run is over. */
  public boolean advanceTo(long epochMicros) {
    return agenda.runUntil(epochMicros - startMicros);
  }

  /** Emits all the rest. */
  public void run() {
    agenda.runUntil(Long.MAX_VALUE);
  }

  /** The simulated time since the epoch. While an event is emitted, it is the time of sending. */
  public long nowMicros() {
    return startMicros + agenda.nowMicros();
  }

  /** How many requests have arrived. */
  public long requests() {
    return fleet.requests();
  }

  private void tick() {
    if (fleet.tick() || agenda.nowMicros() <= arrivalsEndMicros + TICK_MICROS) {
      agenda.after(TICK_MICROS, this::tick);
    }
  }

  private void replayNext(Trace trace) {
    Trace.Row row = trace.next();
    if (row == null || row.timeMicros() >= arrivalsEndMicros) {
      arrivalsEndMicros = agenda.nowMicros();
      callers.forEach(Callers::stop);
      return;
    }
    agenda.after(
        (double) Math.max(0, row.timeMicros() - agenda.nowMicros()),
        () -> {
          anyCallers().replay(row.prompt());
          replayNext(trace);
        });
  }

  private Callers anyCallers() {
    double left = dice.uniform() * scenario.ratePerSecond();
    int index = 0;
    while (index < callers.size() - 1 && left >= scenario.workloads().get(index).ratePerSecond()) {
      left -= scenario.workloads().get(index++).ratePerSecond();
    }
    return callers.get(index);
  }
}
