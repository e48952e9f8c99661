package dev.tachline.bench.sinks;

import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Thirty days of window parts. A part for each tenant in every window would be 260 million, so they
 * are only as dense as the finest level that a query reads at that time. Every row that a query
 * reads is there, among the other tenants' rows of the same day, hour or minute.
 */
final class History {
  /** Neither a whole day, nor hour, nor minute. */
  static final Instant END = Instant.parse("2026-03-31T13:27:20Z");

  /** Queries end in this stretch before the end, and begin as much before their longest reach. */
  static final Duration SLACK = Duration.ofMinutes(2);

  static final String BUSIEST = "tenant-0";

  private static final long WINDOW = 10;
  private static final long MINUTE = 60;
  private static final long HOUR = 3600;
  private static final long DAY = 86_400;
  private static final int MODELS = 4;
  private static final List<String> USE_CASES = List.of("chat", "code", "batch");

  private final int tenants;
  private final List<Summary> large = new ArrayList<>();
  private final List<Summary> small = new ArrayList<>();

  /**
   * The starts of the windows, in seconds, in which the busiest tenant has parts, and the others.
   */
  private final NavigableSet<Long> busyTimes = new TreeSet<>();

  private final NavigableSet<Long> otherTimes = new TreeSet<>();

  /** A sparse history has only the parts that all tenants have. */
  History(int tenants, boolean sparse) {
    this.tenants = tenants;
    SplittableRandom random = new SplittableRandom(1);
    for (int model = 0; model < MODELS; model++) {
      large.add(Summaries.of(2000, random));
      small.add(Summaries.of(10, random));
    }
    long end = END.getEpochSecond();
    long start = end - 30 * DAY;
    fill(otherTimes, start, end, DAY);
    fill(otherTimes, start, start - start % DAY + DAY, HOUR);
    fill(otherTimes, end - end % DAY, end, HOUR);
    fill(otherTimes, end - end % HOUR, end, MINUTE);
    fill(otherTimes, end - MINUTE, end, WINDOW);
    busyTimes.addAll(otherTimes);
    if (!sparse) {
      fill(busyTimes, end - DAY, end, 5 * MINUTE);
      for (long edge : List.of(start, end - DAY, end)) {
        long earliest = edge - SLACK.toSeconds() - MINUTE;
        fill(busyTimes, earliest, Math.min(end, edge + MINUTE), WINDOW);
        fill(busyTimes, earliest, Math.min(end, edge - edge % HOUR + HOUR), MINUTE);
      }
    }
  }

  /** Oldest first. */
  Stream<WindowPart> parts() {
    return busyTimes.stream().flatMap(time -> window(time, otherTimes.contains(time)));
  }

  /** A part for every series, in one of the windows after the end. */
  Stream<WindowPart> liveWindow(int number) {
    return window(END.getEpochSecond() + number * WINDOW, true);
  }

  /** What the parts hold of the windows that start in a range. Null stands for all tenants. */
  long requests(@Nullable String tenant, Instant from, Instant to) {
    long busy = count(busyTimes, from, to) * MODELS * USE_CASES.size() * large.get(0).requests();
    long other = count(otherTimes, from, to) * small.get(0).requests();
    if (tenant == null) {
      return busy + (tenants - 1) * other;
    }
    return tenant.equals(BUSIEST) ? busy : other;
  }

  private Stream<WindowPart> window(long time, boolean withOthers) {
    List<WindowPart> parts = new ArrayList<>();
    for (int model = 0; model < MODELS; model++) {
      for (String useCase : USE_CASES) {
        parts.add(part(time, BUSIEST, model, useCase, large));
      }
    }
    for (int tenant = 1; withOthers && tenant < tenants; tenant++) {
      String useCase = USE_CASES.get(tenant % USE_CASES.size());
      parts.add(part(time, "tenant-" + tenant, tenant % MODELS, useCase, small));
    }
    return parts.stream();
  }

  private static WindowPart part(
      long time, String tenant, int model, String useCase, List<Summary> byModel) {
    WindowKey key =
        new WindowKey(
            time * 1_000_000,
            (time + WINDOW) * 1_000_000,
            WindowKey.Scope.TENANT,
            "model-" + model,
            tenant,
            useCase,
            null,
            Map.of(),
            "default");
    return new WindowPart(
        tenant + "/" + model + useCase + "/" + time, false, key, byModel.get(model));
  }

  private static void fill(Set<Long> times, long from, long to, long step) {
    for (long time = from - from % step; time < to; time += step) {
      times.add(time);
    }
  }

  private static long count(NavigableSet<Long> times, Instant from, Instant to) {
    return times.subSet(from.getEpochSecond(), to.getEpochSecond()).size();
  }
}
