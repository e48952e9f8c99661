package dev.tachline.gateway.read.vllm;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Micros;
import dev.tachline.gateway.read.ReadOptions;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a run's requests their arrival times. The file has at best a monotonic clock, and the local
 * time at which the run ended.
 */
final class Timetable {
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss");
  private static final long HOUR_MICROS = Micros.of(Duration.ofHours(1));

  private final List<String> notes = new ArrayList<>();
  private final long[] offsetsMicros;
  private final long startMicros;

  Timetable(Run run, ReadOptions options) {
    double duration = run.number("duration");
    long stated =
        duration > 0 && Double.isFinite(duration)
            ? Math.min(Run.micros(duration), Limits.MAX_DURATION_MICROS)
            : 0;
    offsetsMicros = hasStartTimes(run) ? measured(run, stated) : spread(run, stated);
    long span = stated;
    for (int request = 0; request < offsetsMicros.length; request++) {
      span = Math.max(span, offsetsMicros[request] + run.knownMicros(request));
    }
    startMicros = Math.max(0, endMicros(run, options) - span);
  }

  long arrivalMicros(int request) {
    return startMicros + offsetsMicros[request];
  }

  List<String> notes() {
    return notes;
  }

  private static boolean hasStartTimes(Run run) {
    for (int request = 0; request < run.requests(); request++) {
      if (run.arrays.startTimes.get(request) > 0) {
        return true;
      }
    }
    return false;
  }

  private static long[] measured(Run run, long durationMicros) {
    Column starts = run.arrays.startTimes;
    double first = Double.POSITIVE_INFINITY;
    boolean hasZero = false;
    for (int request = 0; request < run.requests(); request++) {
      first = starts.get(request) > 0 ? Math.min(first, starts.get(request)) : first;
      hasZero |= starts.get(request) == 0;
    }
    // A request that was never sent has a start of 0. That is a real time only if it is in the run.
    double origin = hasZero && Run.micros(first) <= durationMicros ? 0 : first;
    long[] offsets = new long[run.requests()];
    for (int request = 0; request < offsets.length; request++) {
      offsets[request] = starts.get(request) > 0 ? Run.micros(starts.get(request) - origin) : 0;
    }
    return offsets;
  }

  /** The first request arrives as the run starts, and the last finishes as it ends. */
  private long[] spread(Run run, long durationMicros) {
    notes.add(
        "The run has no start_times, so its arrivals are made up: spread in order over its"
            + " duration. Latencies and whole-run rates are real; their course over time is not.");
    long[] offsets = new long[run.requests()];
    for (int request = 1; request < offsets.length; request++) {
      long room = Math.max(0, durationMicros - run.knownMicros(request));
      offsets[request] = Math.round((double) room * request / (offsets.length - 1));
    }
    return offsets;
  }

  private long endMicros(Run run, ReadOptions options) {
    if (options.endedAt() != null) {
      return Micros.of(options.endedAt());
    }
    long now = options.clockMicros().getAsLong();
    Long dated = parse(run.text("date"));
    if (dated == null) {
      notes.add("The run has no date that can be read, so it ends now. --at sets its end.");
      return now;
    }
    if (dated <= now) {
      return dated;
    }
    long hours = (dated - now + HOUR_MICROS - 1) / HOUR_MICROS;
    notes.add(
        "The run's date has no zone, and as UTC it is in the future, so the run was moved back "
            + hours
            + " h. --at sets its end.");
    return dated - hours * HOUR_MICROS;
  }

  private static @Nullable Long parse(@Nullable String date) {
    try {
      return date == null
          ? null
          : Micros.of(LocalDateTime.parse(date.strip(), DATE).toInstant(ZoneOffset.UTC));
    } catch (DateTimeException e) {
      return null;
    }
  }
}
