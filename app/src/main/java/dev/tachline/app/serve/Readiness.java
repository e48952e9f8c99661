package dev.tachline.app.serve;

import dev.tachline.app.api.ServerStatus;
import dev.tachline.app.api.ServerStatus.State;
import dev.tachline.app.reload.LiveConfig;
import dev.tachline.sinks.SqlSink;
import dev.tachline.streams.Pipeline;
import dev.tachline.topics.Role;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells how a process is doing: on its routes, and once on the console. */
final class Readiness {
  private static final Duration READY_POLL = Duration.ofMillis(50);
  private static final Duration SLOW_START = Duration.ofSeconds(30);

  private final Plan plan;
  private final Parts parts;
  private final Lifetime lifetime;
  private final LiveConfig config;
  private final Consumer<String> say;
  private volatile boolean wasReady;

  Readiness(Plan plan, Parts parts, Lifetime lifetime, LiveConfig config, Consumer<String> say) {
    this.config = config;
    this.plan = plan;
    this.parts = parts;
    this.lifetime = lifetime;
    this.say = say;
  }

  /** Returns the server's URL, unless it stopped first. */
  Optional<String> announce(String brokers) {
    long complainAtNanos = System.nanoTime() + SLOW_START.toNanos();
    boolean complained = false;
    while (lifetime.pause(READY_POLL)) {
      ServerStatus status = status();
      if (status.state() == State.READY) {
        if (plan.embedsBroker()) {
          say.accept("Kafka is at " + brokers);
        }
        int port = parts.http.ifStarted().orElseThrow().port();
        say.accept("Tachline is ready at " + plan.url(port));
        return Optional.of(plan.url(port));
      }
      if (!complained && System.nanoTime() - complainAtNanos > 0) {
        say.accept("Not ready yet. " + String.join(" ", status.reasons()));
        complained = true;
      }
    }
    return Optional.empty();
  }

  void bindTo(MeterRegistry meters) {
    Gauge.builder("tachline.ready", () -> status().state() == State.READY ? 1 : 0)
        .description("1 while /readyz answers 200")
        .register(meters);
  }

  ServerStatus status() {
    List<String> reasons = parts.obstacles();
    State state;
    // Asked second: a part that failed to start is no obstacle, but has ended the lifetime by then.
    if (lifetime.isOver()) {
      state = State.STOPPING;
      reasons = List.of("The server is stopping.");
    } else if (reasons.isEmpty()) {
      state = State.READY;
      wasReady = true;
    } else {
      state = wasReady ? State.WAITING : State.STARTING;
    }
    Optional<Pipeline> pipeline = parts.pipeline.ifStarted();
    return new ServerStatus(
        state,
        plan.roles().stream().map(Role::key).toList(),
        reasons,
        pipeline.map(Pipeline::state).orElse(null),
        pipeline.map(Pipeline::lagRecords).orElse(null),
        parts.sink.ifStarted().map(SqlSink::lagRecords).orElse(null),
        plan.simulated(),
        config.status());
  }
}
