package dev.tachline.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Wait;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits on a site, and meanwhile sees that no process ends and notes how old the results get. */
final class Watch {
  private static final Duration POLL = Duration.ofMillis(400);

  private final Site site;
  private JsonNode status = MissingNode.getInstance();
  private Instant clock = Instant.EPOCH;
  private Duration oldest = Duration.ZERO;
  private int turn;

  Watch(Site site) {
    this.site = site;
  }

  void pass(Duration time) {
    Instant end = Instant.now().plus(time);
    until(() -> unless(!Instant.now().isBefore(end), "time to pass"));
  }

  /** Until the database holds the results up to this time. */
  void untilStored(Instant time) {
    until(() -> unless(!clock.isBefore(time), "results are stored only up to " + clock));
  }

  /** Until every process is ready, and all that was due so far is sent, joined and stored. */
  void untilWhole(Traffic traffic) {
    BooleanSupplier sent = traffic.caughtUp();
    until(() -> unless(sent.getAsBoolean(), "events are not acknowledged"));
    untilStored(Instant.now());
    untilReady();
  }

  void untilReady() {
    until(
        () ->
            site.nodes().stream()
                .filter(node -> !node.isHarmed())
                .flatMap(node -> node.trouble().stream())
                .findFirst()
                .or(site::trouble));
  }

  /** Until the last request has timed out, and the last window has closed and been stored. */
  void untilSettled(Traffic traffic, Truth truth) {
    untilWhole(traffic);
    until(() -> unless(status.path("open_requests").asLong() == 0, "requests are open: " + status));
    Instant lastFinish = Instant.ofEpochMilli(truth.lastFinishMicros() / 1000);
    untilStored(
        Collections.max(List.of(clock, lastFinish)).plusSeconds(Settings.WINDOW_SECONDS + 3));
  }

  /** The greatest age of the stored results since the last call. */
  Duration takeOldest() {
    Duration taken = oldest;
    oldest = Duration.ZERO;
    return taken;
  }

  /** Waits until there is no obstacle, and fails with the last one if that takes too long. */
  void until(Supplier<Optional<String>> obstacle) {
    long deadline = System.nanoTime() + Wait.PATIENCE.toNanos();
    while (true) {
      look();
      Optional<String> found = obstacle.get();
      if (found.isEmpty()) {
        return;
      }
      if (System.nanoTime() - deadline > 0) {
        throw new BenchFailure(
            "No recovery in " + Wait.PATIENCE.toSeconds() + " s: " + found.get() + ".");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  static Optional<String> unless(boolean done, String obstacle) {
    return done ? Optional.empty() : Optional.of(obstacle);
  }

  private void look() {
    site.nodes().forEach(Node::requireAliveUnlessHarmed);
    List<Node> apis = site.apis().stream().filter(node -> !node.isHarmed()).toList();
    if (!apis.isEmpty()) {
      JsonNode answer = apis.get(turn++ % apis.size()).http().glance("/api/v1/status").body();
      if (answer.hasNonNull("pipeline_clock")) {
        status = answer;
        clock = Instant.parse(answer.path("pipeline_clock").asText());
      }
    }
    if (clock.isAfter(Instant.EPOCH)) {
      oldest = Collections.max(List.of(oldest, Duration.between(clock, Instant.now())));
    }
  }
}
