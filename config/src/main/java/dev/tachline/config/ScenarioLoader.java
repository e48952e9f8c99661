package dev.tachline.config;

import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Reads a scenario file for the simulator. What it leaves out is as in {@link Scenario#DEFAULT}.
 */
public final class ScenarioLoader {
  private ScenarioLoader() {}

  /**
   * Reads {@code file}, taking {@code ${NAME}} from {@code environment}.
   *
   * @throws ConfigException with every fault found
   */
  public static Scenario load(Path file, Map<String, String> environment) {
    Faults faults = new Faults(file.toString());
    Node document = YamlFile.read(file, faults).orElse(null);
    Section root =
        Section.of(
            new Setting(
                new Setting.Source(faults, new References(file, environment)),
                "",
                1,
                document,
                false),
            "seed",
            "duration",
            "routing",
            "models",
            "tenants",
            "incidents");
    Scenario usual = Scenario.DEFAULT;
    boolean ownModels = !root.get("models").isAbsent();
    List<Pool> pools = ownModels ? ScenarioModels.read(root.get("models")) : usual.pools();
    List<Workload> workloads =
        ownModels || !root.get("tenants").isAbsent()
            ? ScenarioTenants.read(root.get("tenants"), pools)
            : usual.workloads();
    var scenario =
        new Scenario(
            root.get("seed")
                .as(text -> Values.whole(text, Long.MIN_VALUE, Long.MAX_VALUE))
                .orElse(usual.seed()),
            root.get("duration").as(ScenarioLoader::duration).orElse(usual.duration()),
            root.get("routing")
                .as(text -> Values.choice(text, Scenario.Routing.values(), "a way to route"))
                .orElse(usual.routing()),
            pools,
            workloads,
            new ScenarioIncidents(pools, workloads).read(root.get("incidents")));
    faults.throwIfAny();
    return scenario;
  }

  /**
   * Reads a length of time above zero, such as {@code 90s}.
   *
   * @throws IllegalArgumentException with the rest of a sentence about the text
   */
  public static Duration duration(String text) {
    Duration duration = Durations.parse(text);
    if (duration.toNanos() < 1000) {
      throw new IllegalArgumentException("must be longer than 0.");
    }
    return duration;
  }
}
