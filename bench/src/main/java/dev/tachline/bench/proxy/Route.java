package dev.tachline.bench.proxy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.proxy.Callers.Round;
import dev.tachline.bench.rig.Output;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One way from the callers to the server, with what has been measured on it. */
final class Route {
  final String name;
  final int port;

  private final Supplier<Duration> cpuClock;
  private final List<Round> rounds = new ArrayList<>();
  private Duration cpu = Duration.ZERO;

  Route(String name, int port, Supplier<Duration> cpuClock) {
    this.name = name;
    this.port = port;
    this.cpuClock = cpuClock;
  }

  Round measure(Callers callers, Duration length, long seed) {
    Duration before = cpuClock.get();
    Round round = callers.run(port, length, seed);
    cpu = cpu.plus(cpuClock.get().minus(before));
    rounds.add(round);
    return round;
  }

  ObjectNode figures() {
    ObjectNode figures = Output.object();
    for (Delay delay : Delay.values()) {
      long[] nanos = delay.nanosIn(rounds);
      figures
          .putObject(delay.key() + "_ms")
          .put("count", nanos.length)
          .put("p50", millis(nanos, 0.5))
          .put("p99", millis(nanos, 0.99));
    }
    long tokens = rounds.stream().mapToLong(Round::tokens).sum();
    return figures.put("cpu_us_per_chunk", Math.round(cpu.toNanos() / 100.0 / tokens) / 10.0);
  }

  private static double millis(long[] sortedNanos, double quantile) {
    int rank = (int) Math.ceil(quantile * sortedNanos.length) - 1;
    return Math.round(sortedNanos[rank] / 1000.0) / 1000.0;
  }
}
