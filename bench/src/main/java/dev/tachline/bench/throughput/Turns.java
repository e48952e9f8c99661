package dev.tachline.bench.throughput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.schemas.Topics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.function.Function;

/**
 * One JVM that works through several backlogs in turn, so that its compiler warms up only once.
 * Each line on its standard input is the topic prefix of the next.
 */
final class Turns {
  private Turns() {}

  /** Ends the child's last turn, if it had one, and starts it on this backlog. */
  static void give(Child child, Backlog backlog) {
    try {
      OutputStream orders = child.process().getOutputStream();
      orders.write((backlog.topics().prefix() + "\n").getBytes(UTF_8));
      orders.flush();
    } catch (IOException e) {
      throw new BenchFailure(child + " has ended: " + child.err(), e);
    }
  }

  /** The child's side. {@code start} returns what stops the turn. */
  static void take(Function<Topics, Runnable> start) throws IOException {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Runnable stop = () -> {};
    for (String prefix = orders.readLine(); prefix != null; prefix = orders.readLine()) {
      stop.run();
      stop = start.apply(new Topics(prefix));
    }
    stop.run();
  }

  /** Ends the child, which is how its parent learns of a fault. */
  static void fail(Throwable fault) {
    System.err.println(fault + ", caused by " + fault.getCause());
    Runtime.getRuntime().halt(1);
  }
}
