package dev.tachline.app.demo;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.gateway.simulate.Reporting;
import dev.tachline.gateway.simulate.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The fleet's past and present as one stream of events. The past comes as one event a request,
 * which loads several times faster, and the present as nodes would send it.
 */
final class Traffic {
  static final Duration HISTORY = Duration.ofHours(3);
  private static final Duration FOR_GOOD = Duration.ofDays(3650);

  private final List<Event> due = new ArrayList<>();
  private final Simulation past;
  private final Simulation present;

  /** Requests that arrive before {@code seam} are the past. Every incident must recur. */
  Traffic(Scenario fleet, Instant seam) {
    past =
        new Simulation(
            fleet.withDuration(HISTORY),
            seam.minus(HISTORY),
            new Reporting(Reporting.Shape.WHOLE, true),
            due::add);
    Scenario rest =
        fleet
            .withSeed(fleet.seed() + 1)
            .withDuration(FOR_GOOD)
            .withIncidents(
                fleet.incidents().stream().map(Traffic::afterHistory).toArray(Incident[]::new));
    present = new Simulation(rest, seam, Reporting.DEFAULT, due::add);
  }

  /** The events since the last call. */
  List<Event> until(Instant time) {
    past.advanceTo(Micros.of(time));
    present.advanceTo(Micros.of(time));
    List<Event> events = List.copyOf(due);
    due.clear();
    return events;
  }

  /** The same incident, timed from the seam. */
  static Incident afterHistory(Incident incident) {
    Duration every = requireNonNull(incident.every());
    long atSeconds = Math.floorMod(incident.at().minus(HISTORY).toSeconds(), every.toSeconds());
    return new Incident(
        incident.kind(),
        Duration.ofSeconds(atSeconds),
        incident.lasts(),
        every,
        incident.scope(),
        incident.size(),
        incident.ratePerSecond(),
        incident.stage());
  }
}
