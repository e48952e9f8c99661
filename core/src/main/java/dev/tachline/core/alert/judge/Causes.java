package dev.tachline.core.alert.judge;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.History;
import dev.tachline.core.alert.fleet.Roster;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Vitals;
import dev.tachline.core.event.Micros;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps each node's recent windows, to hold the last minute against an earlier, better time. */
final class Causes {
  private static final int MAX_LANES = 2000;
  private static final Duration MEMORY = Duration.ofHours(8);
  private static final Duration BUCKET = Duration.ofSeconds(10);
  private static final Duration RECENT = Duration.ofMinutes(1);
  private static final long MINUTE_MICROS = 60_000_000;
  private static final long MIN_REQUESTS = 20;

  private final Roster<History<Vitals>> lanes;

  Causes(Runnable overflowed) {
    lanes =
        new Roster<>(
            MAX_LANES,
            () -> new History<>(Vitals::new, BUCKET),
            entry -> entry.getValue().from(0).size(),
            overflowed);
  }

  void add(Digest digest) {
    digest.vitals().forEach((lane, more) -> lanes.of(lane).add(digest.timeMicros(), more));
  }

  /** The facts with their likely cause, or as they are if the signs are unclear. */
  Facts explain(Facts facts, Subject subject, Moment moment) {
    Map<Subject, History<Vitals>> concerned = new HashMap<>(lanes.all());
    concerned
        .keySet()
        .removeIf(
            lane -> !covers(subject.model(), lane.model()) || !covers(subject.node(), lane.node()));
    long recentMicros = moment.ago(RECENT);
    NavigableMap<Long, Vitals> past = new TreeMap<>();
    Vitals now = new Vitals();
    concerned
        .values()
        .forEach(
            history ->
                history
                    .from(0)
                    .forEach(
                        (start, vitals) ->
                            (start >= recentMicros
                                    ? now
                                    : past.computeIfAbsent(start, absent -> new Vitals()))
                                .add(vitals)));
    Set<Long> starts = baseline(past, now);
    Vitals before = sum(past, starts);
    if (before.count(Vitals.Sign.BAD) < MIN_REQUESTS || now.count(Vitals.Sign.BAD) < MIN_REQUESTS) {
      return facts;
    }
    long beforeMicros =
        starts.stream().mapToLong(start -> spanMicros(past, start, recentMicros)).sum();
    double arrivalsRatio = rate(now, Micros.of(RECENT)) / rate(before, beforeMicros);
    Map<String, Signs.Pair> nodes = new TreeMap<>();
    concerned.forEach(
        (lane, history) -> {
          if (lane.node() != null) {
            nodes.put(
                lane.node(),
                new Signs.Pair(sum(history.from(0), starts), history.sumFrom(recentMicros)));
          }
        });
    return new Signs(new Signs.Pair(before, now), arrivalsRatio, nodes)
        .read()
        .map(sign -> facts.because(sign.cause().key(), sign.evidence()))
        .orElse(facts);
  }

  private static boolean covers(@Nullable String wanted, @Nullable String name) {
    return wanted == null || wanted.equals(name);
  }

  /**
   * The last hour before the trouble began. It began where the excess of bad requests, added up
   * from the present backwards, is greatest. With goodput unharmed, the older half must do.
   */
  private static Set<Long> baseline(NavigableMap<Long, Vitals> past, Vitals now) {
    if (past.isEmpty()) {
      return Set.of();
    }
    long onset = (past.firstKey() + past.lastKey()) / 2;
    double tolerated = now.mean(Vitals.Sign.BAD) / 4;
    if (tolerated > 0.005) {
      onset = past.lastKey();
      double excess = 0;
      double greatest = 0;
      for (Map.Entry<Long, Vitals> bucket : past.descendingMap().entrySet()) {
        excess +=
            (double) bucket.getValue().total(Vitals.Sign.BAD)
                - tolerated * (double) bucket.getValue().count(Vitals.Sign.BAD);
        if (excess > greatest) {
          greatest = excess;
          onset = bucket.getKey();
        }
      }
    }
    // Requests finish a while after the trouble that they meet, and the first window is cut short.
    long end = onset - MINUTE_MICROS;
    long start = Math.max(past.firstKey() + 1, end - 60 * MINUTE_MICROS);
    return start >= end ? Set.of() : past.subMap(start, end).keySet();
  }

  private static Vitals sum(Map<Long, Vitals> buckets, Set<Long> starts) {
    Vitals sum = new Vitals();
    starts.stream().map(buckets::get).filter(Objects::nonNull).forEach(sum::add);
    return sum;
  }

  private static long spanMicros(NavigableMap<Long, Vitals> past, long start, long endMicros) {
    return requireNonNullElse(past.higherKey(start), endMicros) - start;
  }

  private static double rate(Vitals vitals, long spanMicros) {
    return (double) vitals.total(Vitals.Sign.ARRIVALS) / (double) spanMicros;
  }

  void age(long nowMicros) {
    lanes.all().values().forEach(history -> history.age(nowMicros, MEMORY));
    lanes.all().values().removeIf(History::isEmpty);
  }

  void write(StateWriter out) {
    lanes.write(out, History::write);
  }

  void read(StateReader in) {
    lanes.read(in, (history, from) -> history.read(from, Vitals::read));
  }
}
