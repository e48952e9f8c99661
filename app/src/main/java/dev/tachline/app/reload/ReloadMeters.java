package dev.tachline.app.reload;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.function.Supplier;

/** What {@code /metrics} says of the configuration. */
final class ReloadMeters {
  private final Counter applied;
  private final Counter rejected;
  private final MultiGauge info;

  ReloadMeters(MeterRegistry meters, Supplier<ConfigStatus> status) {
    applied = reloads("applied", meters);
    rejected = reloads("rejected", meters);
    info =
        MultiGauge.builder("tachline.config.info")
            .description("Names the SLOs and prices in force")
            .register(meters);
    Gauge.builder(
            "tachline.config.last.reload.successful", () -> status.get().faults().isEmpty() ? 1 : 0)
        .description("0 while the configuration file is refused")
        .register(meters);
    Gauge.builder(
            "tachline.config.last.reload.success.timestamp.seconds",
            () -> status.get().loadedAt().getEpochSecond())
        .description("When a good configuration file was last read")
        .register(meters);
    Gauge.builder("tachline.config.restart.required", () -> status.get().restartRequired().size())
        .description("Changed settings that wait for a restart")
        .register(meters);
    show(status.get());
  }

  void count(ConfigStatus outcome) {
    (outcome.faults().isEmpty() ? applied : rejected).increment();
    show(outcome);
  }

  private void show(ConfigStatus status) {
    info.register(List.of(MultiGauge.Row.of(Tags.of("digest", status.digest()), 1)));
  }

  private static Counter reloads(String result, MeterRegistry meters) {
    return Counter.builder("tachline.config.reloads")
        .description("Times that the configuration file was read again")
        .tag("result", result)
        .register(meters);
  }
}
