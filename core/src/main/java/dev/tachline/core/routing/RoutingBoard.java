package dev.tachline.core.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.Backlog;
import dev.tachline.core.alert.fleet.Fleet;
import dev.tachline.core.alert.fleet.Lane;
import dev.tachline.core.alert.report.Activity;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.clock.SlowestClock;
import dev.tachline.core.event.Micros;
import dev.tachline.core.sketch.Distribution;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Turns the partitions' reports into a signal for each model and node. It needs no saved state. */
public final class RoutingBoard {
  private static final double HALF_LIFE_MICROS = 10e6;
  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final Duration OUTLIVED = Duration.ofSeconds(30);
  private static final long LISTED_MICROS = 600_000_000;

  /** Fewer overdue requests than this, on a node that is producing, say nothing about its TTFT. */
  private static final int MIN_OVERDUE = 3;

  private final Fleet fleet = new Fleet(() -> {});
  private final SlowestClock clock = new SlowestClock(1);

  public void add(Report report) {
    fleet.add(report);
    if (report instanceof Census census) {
      clock.expect(census.sources());
      if (clock.advance(census.source(), census.timeMicros())) {
        fleet.age(clock.micros());
      }
    }
  }

  /** The log's time that the signals describe; 0 until every partition has reported. */
  public long clockMicros() {
    return clock.micros();
  }

  /** Those with open requests or an event in the last ten minutes, by model and node. */
  public List<Signal> signals() {
    long nowMicros = clockMicros();
    return fleet.lanes().entrySet().stream()
        .map(lane -> signal(lane.getKey(), lane.getValue(), nowMicros))
        .filter(signal -> signal.open() > 0 || nowMicros - signal.lastEventMicros() < LISTED_MICROS)
        .sorted(
            Comparator.comparing(Signal::model)
                .thenComparing(signal -> requireNonNullElse(signal.node(), "")))
        .toList();
  }

  private Signal signal(Subject subject, Lane lane, long nowMicros) {
    Activity recent = new Activity();
    double weight = 0;
    double weightedMicros = 0;
    for (Map.Entry<Long, Activity> second :
        lane.activity().from(nowMicros - Micros.of(Lane.MEMORY)).entrySet()) {
      double fade =
          Math.pow(0.5, (double) Math.max(0, nowMicros - second.getKey()) / HALF_LIFE_MICROS);
      recent.add(second.getValue());
      weight += fade * (double) second.getValue().ttft().count();
      weightedMicros += fade * second.getValue().ttft().sumMicros();
    }
    Backlog backlog = fleet.backlog(subject, nowMicros, GRACE, OUTLIVED);
    long overdue = backlog.overdueRequests();
    boolean stalled =
        backlog.overdue().keySet().stream()
            .anyMatch(wait -> backlog.quietSeconds() >= wait.lateSeconds());
    Distribution ttft = recent.ttft();
    // A request that is still waiting will have a TTFT of at least its wait so far. On a stalled
    // node, so would a new request.
    for (Map.Entry<Census.Wait, Long> late : backlog.overdue().entrySet()) {
      if (stalled || (!late.getKey().streaming() && overdue >= MIN_OVERDUE)) {
        double waitedMicros = (double) late.getKey().silentSeconds() * 1e6;
        LongStream.range(0, late.getValue()).forEach(request -> ttft.add(waitedMicros));
        weight += (double) late.getValue();
        weightedMicros += (double) late.getValue() * waitedMicros;
      }
    }
    long eligible = recent.eligible() + overdue;
    return new Signal(
        requireNonNull(subject.model()),
        subject.node(),
        ttft.count(),
        ttft.count() == 0 ? null : weightedMicros / weight,
        ttft.count() == 0 ? null : ttft.quantilesMicros(0.95)[0],
        eligible,
        eligible == 0 ? null : (double) recent.good() / (double) eligible,
        backlog.open() + backlog.strays(),
        overdue,
        stalled,
        lane.lastEventMicros());
  }
}
