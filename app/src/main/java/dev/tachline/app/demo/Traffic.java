package dev.tachline.app.demo;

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
import org.jspecify.annotations.Nullable;

/**
 * The fleet's past and present as one stream of events. The past comes as one event a request,
 * which loads several times faster, and the present as nodes would send it.
 */
final class Traffic {
  static final Duration HISTORY = Duration.ofHours(3);
  private static final Duration LONGEST_REQUEST = Duration.ofMinutes(10);
  private static final Duration FOR_GOOD = Duration.ofDays(3650);

  private final List<Event> due = new ArrayList<>();
  private final Scenario fleet;
  private final Simulation past;
  private @Nullable Simulation present;
  private long seamMicros = Long.MAX_VALUE;

  /** The past begins at {@code start}, and goes on until {@link #goLive}. */
  Traffic(Scenario fleet, Instant start) {
    this.fleet = fleet.withDuration(FOR_GOOD);
    past =
        new Simulation(
            this.fleet,
            start,
            new Reporting(Reporting.Shape.WHOLE, true),
            request -> {
              if (request.timeMicros() < seamMicros) {
                due.add(request);
              }
            });
  }

  /** Requests that arrive from {@code seam} on are the present, which opens with an incident. */
  void goLive(Instant seam) {
    seamMicros = Micros.of(seam);
    Duration lead = fleet.incidents().get(0).at();
    Incident[] incidents =
        fleet.incidents().stream().map(each -> earlier(each, lead)).toArray(Incident[]::new);
    Scenario rest = fleet.withSeed(fleet.seed() + 1).withIncidents(incidents);
    present = new Simulation(rest, seam, Reporting.DEFAULT, due::add);
  }

  /** The events since the last call. */
  List<Event> until(Instant time) {
    if (past.nowMicros() - Micros.of(LONGEST_REQUEST) < seamMicros) {
      past.advanceTo(Micros.of(time));
    }
    if (present != null) {
      present.advanceTo(Micros.of(time));
    }
    List<Event> events = List.copyOf(due);
    due.clear();
    return events;
  }

  private static Incident earlier(Incident incident, Duration lead) {
    return new Incident(
        incident.kind(),
        incident.at().minus(lead),
        incident.lasts(),
        incident.every(),
        incident.scope(),
        incident.size(),
        incident.ratePerSecond(),
        incident.stage());
  }
}
