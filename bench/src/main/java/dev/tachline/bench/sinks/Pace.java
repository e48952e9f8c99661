package dev.tachline.bench.sinks;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** How a process worked through a backlog of requests. The first third is its warm-up. */
final class Pace {
  private static final long POLL_MILLIS = 150;

  private final Mark warm;
  private final Mark middle;
  private final Mark end;

  private record Mark(long requests, long nanos, Duration cpu, Duration serverCpu) {}

  private Pace(List<Mark> marks) {
    end = marks.get(marks.size() - 1);
    warm = nearest(marks.subList(0, marks.size() - 2), end.requests() / 3);
    middle =
        nearest(
            marks.subList(marks.indexOf(warm) + 1, marks.size() - 1),
            (warm.requests() + end.requests()) / 2);
  }

  /** Notes the time whenever {@code done} moves, until it reaches {@code requests}. */
  static Pace follow(
      Child process, Supplier<Duration> serverCpu, long requests, Callable<Long> done)
      throws Exception {
    List<Mark> marks = new ArrayList<>();
    long before = -1;
    long movedNanos = System.nanoTime();
    while (before < requests) {
      Thread.sleep(POLL_MILLIS);
      long now = Math.min(requests, done.call());
      if (now > before) {
        movedNanos = System.nanoTime();
        marks.add(new Mark(now, movedNanos, process.cpu(), serverCpu.get()));
        before = now;
      } else if (System.nanoTime() - movedNanos > Wait.PATIENCE.toNanos()) {
        throw new BenchFailure(process + " is stuck at " + now + " requests: " + process.err());
      }
    }
    // A backlog that is gone in one step has no warm-up to leave out.
    while (marks.size() < 3) {
      marks.add(0, new Mark(0, marks.get(0).nanos() - 1_000_000_000, Duration.ZERO, Duration.ZERO));
    }
    return new Pace(marks);
  }

  double requestsPerSecond() {
    return perSecond(warm, end);
  }

  /** The second half's rate as a share of the first's. */
  double trend() {
    return perSecond(middle, end) / Math.max(1, perSecond(warm, middle));
  }

  double cpuMicrosPerRequest() {
    return microsPerRequest(end.cpu().minus(warm.cpu()));
  }

  double serverCpuMicrosPerRequest() {
    return microsPerRequest(end.serverCpu().minus(warm.serverCpu()));
  }

  double requestsPerCpuSecond() {
    return 1e6 / (cpuMicrosPerRequest() + serverCpuMicrosPerRequest());
  }

  private double microsPerRequest(Duration time) {
    return (double) time.toNanos() / 1e3 / (double) (end.requests() - warm.requests());
  }

  private static double perSecond(Mark from, Mark to) {
    return 1e9 * (double) (to.requests() - from.requests()) / (double) (to.nanos() - from.nanos());
  }

  private static Mark nearest(List<Mark> marks, long requests) {
    return Collections.min(
        marks, Comparator.comparingLong(mark -> Math.abs(mark.requests() - requests)));
  }
}
