package dev.tachline.bench.rig;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on conditions. */
public final class Wait {
  /** Long enough for any one step on a crowded machine. */
  public static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final long POLL_MS = 50;

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    until(what, PATIENCE, condition);
  }

  /** Fails when the limit passes or the condition throws. */
  public static void until(String what, Duration limit, Callable<Boolean> condition) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      while (!condition.call()) {
        if (System.nanoTime() - deadline > 0) {
          throw new BenchFailure("Waited " + limit.toSeconds() + " s for " + what + ".");
        }
        Thread.sleep(POLL_MS);
      }
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new BenchFailure("Could not wait for " + what + ".", e);
    }
  }
}
