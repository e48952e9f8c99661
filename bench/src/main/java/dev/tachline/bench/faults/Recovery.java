package dev.tachline.bench.faults;

import java.time.Duration;
import java.time.Instant;

/**
 * How an episode went.
 *
 * @param lasted from the first strike to the last remedy
 * @param recovery from that remedy until the pipeline was whole
 * @param oldest the greatest age of the stored results meanwhile
 */
record Recovery(Episode episode, Duration lasted, Duration recovery, Duration oldest) {
  /** Waits for the pipeline to be whole, counting from now. */
  static Recovery await(Episode episode, Instant struck, Watch watch, Traffic traffic) {
    Instant remedied = Instant.now();
    watch.untilWhole(traffic);
    return new Recovery(
        episode,
        Duration.between(struck, remedied),
        Duration.between(remedied, Instant.now()),
        watch.takeOldest());
  }
}
