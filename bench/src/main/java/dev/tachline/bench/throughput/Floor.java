package dev.tachline.bench.throughput;

import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Usage;
import dev.tachline.bench.rig.Wait;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A consumer that reads a backlog and does nothing with it. It reads it again and again: first to
 * warm up, then for as long again to be measured.
 */
public final class Floor {
  private Floor() {}

  public static Rate measure(Rig rig, Backlog backlog, Duration warmUp, Jvm jvm) {
    Child child =
        rig.java(
            backlog.topics().prefix() + "-floor",
            jvm,
            Floor.class,
            backlog.bootstrapServers(),
            backlog.topics().events(),
            Long.toString(backlog.totals().events()),
            warmUp.toString());
    // A profiler may have printed before it.
    List<String> lines = child.awaitSuccess(Wait.PATIENCE).lines().toList();
    long[] said =
        Stream.of(lines.get(lines.size() - 1).split(" ")).mapToLong(Long::parseLong).toArray();
    return new Rate(
        (double) backlog.totals().outputTokens() * (double) said[0], Duration.ofNanos(said[1]));
  }

  /** Prints the passes that it measured, and their CPU time in nanoseconds. */
  public static void main(String[] args) {
    long events = Long.parseLong(args[2]);
    Duration warmUp = Duration.parse(args[3]);
    try (Committed topic = new Committed(args[0], args[1])) {
      readFor(warmUp, topic, events);
      Duration cpu = cpu();
      int passes = readFor(warmUp, topic, events);
      System.out.println(passes + " " + cpu().minus(cpu).toNanos());
    }
  }

  private static int readFor(Duration least, Committed topic, long events) {
    Duration until = cpu().plus(least);
    int passes = 0;
    for (; cpu().compareTo(until) < 0; passes++) {
      topic.rewind();
      long read = 0;
      while (read < events) {
        read += topic.poll().count();
      }
    }
    return passes;
  }

  private static Duration cpu() {
    return Usage.cpu(ProcessHandle.current());
  }
}
