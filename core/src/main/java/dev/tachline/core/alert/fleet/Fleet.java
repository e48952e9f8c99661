package dev.tachline.core.alert.fleet;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every model and node that has live traffic, put together from all partitions' reports. */
public final class Fleet {
  private static final long SECOND_MICROS = 1_000_000;
  private static final long IDLE_MICROS = 3600 * SECOND_MICROS;
  private static final int MAX_LANES = 5000;

  private final Roster<Lane> lanes;
  private final Map<Integer, Census> censuses = new HashMap<>();

  public Fleet(Runnable overflowed) {
    lanes =
        new Roster<>(
            MAX_LANES, Lane::new, entry -> (double) entry.getValue().finished(), overflowed);
  }

  public void add(Report report) {
    if (report instanceof Digest digest) {
      digest.activity().forEach((lane, more) -> lanes.of(lane).add(digest.timeMicros(), more));
    } else if (report instanceof Census census) {
      censuses.put(census.source(), census);
      census.lanes().keySet().forEach(lanes::of);
    }
  }

  public Map<Subject, Lane> lanes() {
    return Collections.unmodifiableMap(lanes.all());
  }

  /**
   * Sorts a lane's open requests.
   *
   * @param grace how far past its target a request must be to be overdue
   * @param outlived how long the node must go on producing after that, to make the request a stray
   */
  public Backlog backlog(Subject subject, long nowMicros, Duration grace, Duration outlived) {
    Lane lane = requireNonNull(lanes.all().get(subject));
    long quietSeconds = Math.max(0, nowMicros - lane.lastOutputMicros()) / SECOND_MICROS;
    // A node that has produced nothing yet is taken to report as the model's others do.
    List<Lane> alike =
        lane.lastOutputMicros() > 0 || !hasLate(subject) ? List.of(lane) : lanesOf(subject.model());
    long waitingSeconds = Math.max(grace.toSeconds(), allowanceSeconds(alike, false));
    long streamingSeconds = Math.max(grace.toSeconds(), allowanceSeconds(alike, true));
    long open = 0;
    long strays = 0;
    Map<Census.Wait, Long> overdue = new HashMap<>();
    for (Census.Load load : loads(subject)) {
      open += load.open();
      for (Map.Entry<Census.Wait, Long> late : load.late().entrySet()) {
        Census.Wait wait = late.getKey();
        long overdueSeconds =
            wait.lateSeconds() - (wait.streaming() ? streamingSeconds : waitingSeconds);
        if (overdueSeconds - quietSeconds > outlived.toSeconds()) {
          strays += late.getValue();
        } else if (overdueSeconds >= 0) {
          overdue.merge(wait, late.getValue(), Long::sum);
        }
      }
    }
    return new Backlog(open - strays, strays, overdue, quietSeconds);
  }

  /** Whether any open request of the lane is past its target. */
  public boolean hasLate(Subject lane) {
    return loads(lane).stream().anyMatch(load -> !load.late().isEmpty());
  }

  private List<Census.Load> loads(Subject lane) {
    return censuses.values().stream()
        .flatMap(census -> Stream.ofNullable(census.lanes().get(lane)))
        .toList();
  }

  private List<Lane> lanesOf(@Nullable String model) {
    return lanes.all().entrySet().stream()
        .filter(lane -> Objects.equals(lane.getKey().model(), model))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static long allowanceSeconds(List<Lane> alike, boolean streaming) {
    return alike.stream().mapToLong(lane -> lane.allowanceSeconds(streaming)).max().orElse(0);
  }

  public void age(long nowMicros) {
    lanes.all().values().forEach(lane -> lane.activity().age(nowMicros, Lane.MEMORY));
    lanes
        .all()
        .entrySet()
        .removeIf(
            lane ->
                nowMicros - lane.getValue().lastEventMicros() > IDLE_MICROS
                    && loads(lane.getKey()).isEmpty());
  }

  public void write(StateWriter out) {
    lanes.write(out, Lane::write);
    out.number(censuses.size());
    censuses.values().forEach(census -> out.bytes(census.encode()));
  }

  public void read(StateReader in) {
    lanes.read(in, Lane::read);
    for (int left = in.length(); left > 0; left--) {
      add(Report.decode(in.bytes()));
    }
  }
}
