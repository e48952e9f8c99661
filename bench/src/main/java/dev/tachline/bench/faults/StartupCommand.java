package dev.tachline.bench.faults;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code bench/run startup}. */
@Command(
    name = "startup",
    description = "Times an embedded server's first start, and its return after kill -9.")
public final class StartupCommand implements Callable<Integer> {
  private static final int REQUESTS_PER_SECOND = 100;

  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    List<Double> ready = new ArrayList<>();
    List<Double> current = new ArrayList<>();
    try (Rig rig = Rig.open()) {
      for (int run = 0; run < (output.quick() ? 1 : 2); run++) {
        Instant started = Instant.now();
        try (EmbeddedSite site = EmbeddedSite.start(rig, "new-" + run, Jvm.AS_SHIPPED)) {
          site.gateway().child().awaitUrl();
          ready.add(secondsSince(started));
        }
      }
      if (!output.quick()) {
        current.addAll(crashes(rig));
      }
    }
    ObjectNode json = Output.object();
    ready.forEach(json.putArray("ready_on_new_folder_s")::add);
    current.forEach(json.putArray("current_after_kill_s")::add);
    output.print(
        json,
        List.of(
            List.of("From the start of serve until", "Seconds, each run"),
            row("Ready, on a new folder", ready),
            row("Results are current, after kill -9", current)));
    return 0;
  }

  private static List<Double> crashes(Rig rig) {
    String config = "--config=" + new Settings(0, true).write(rig.folder("config"));
    EmbeddedSite site = EmbeddedSite.start(rig, "crashing", Jvm.AS_SHIPPED, config);
    Watch watch = new Watch(site);
    watch.untilReady();
    List<Double> seconds = new ArrayList<>();
    DirectRoute direct = new DirectRoute(site.brokers(), 0);
    try (Traffic traffic = new Traffic(site.gateway().http(), direct, REQUESTS_PER_SECOND, 0)) {
      for (int run = 0; run < 2; run++) {
        watch.pass(Duration.ofSeconds(3));
        site.gateway().kill();
        Instant started = Instant.now();
        site.gateway().restore();
        watch.untilWhole(traffic);
        seconds.add(secondsSince(started));
      }
      List<String> differences = Audit.conclude(site, traffic, watch).differences();
      if (!differences.isEmpty()) {
        throw new BenchFailure(differences.get(0) + ". The logs are in " + rig.keep());
      }
    }
    return seconds;
  }

  private static double secondsSince(Instant started) {
    double seconds = Math.round(Duration.between(started, Instant.now()).toMillis() / 100.0) / 10.0;
    Output.progress("%.1f s", seconds);
    return seconds;
  }

  private static List<String> row(String label, List<Double> seconds) {
    return List.of(label, seconds.stream().map(String::valueOf).collect(Collectors.joining(", ")));
  }
}
