package dev.tachline.config;

import static dev.tachline.config.ScenarioValues.number;
import static dev.tachline.config.ScenarioValues.whole;

import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the {@code tenants} of a scenario. */
final class ScenarioTenants {
  private static final List<String> ENGINE_STAGES = List.of("queue", "prefill", "kv_transfer");
  private static final int MAX_STAGES = 16;

  private ScenarioTenants() {}

  static List<Workload> read(Setting setting, List<Pool> pools) {
    List<String> models = pools.stream().map(Pool::model).distinct().toList();
    List<Workload> workloads = new ArrayList<>();
    for (Setting item : setting.items()) {
      Section section =
          Section.of(
              item,
              "name",
              "model",
              "use_case",
              "rate",
              "arrivals",
              "input_tokens",
              "output_tokens",
              "spread",
              "prefix_tokens",
              "prefixes",
              "stages",
              "error_share",
              "cancel_share",
              "patience");
      Setting model =
          models.size() > 1
              ? section.require("model", "Say which model this tenant calls.")
              : section.get("model");
      workloads.add(
          new Workload(
              section.require("name", "Name the tenant.").as(Values::name).orElse("?"),
              ScenarioValues.known(model, models, "one of the models")
                  .orElse(models.isEmpty() ? "?" : models.get(0)),
              section.get("use_case").as(Values::name).orElse(null),
              number(section.get("rate"), 0.0001, 100_000, 1),
              section
                  .get("arrivals")
                  .as(text -> Values.choice(text, Workload.Arrivals.values(), "a kind of arrivals"))
                  .orElse(Workload.Arrivals.POISSON),
              lengths(section),
              stages(section.get("stages")),
              endings(section)));
    }
    if (workloads.isEmpty()) {
      setting.fault("lists no tenant. Add one, as in - {name: acme, rate: 2}.");
    }
    return workloads;
  }

  static String stage(String name) {
    if (ENGINE_STAGES.contains(name)) {
      throw new IllegalArgumentException(
          "is timed by the engine. Name a stage before it, such as retrieval, tool or network.");
    }
    return Values.name(name);
  }

  static Duration delay(String text) {
    Duration delay = Durations.parse(text);
    if (delay.toMinutes() > 60) {
      throw new IllegalArgumentException("is over an hour.");
    }
    return delay;
  }

  private static Workload.Lengths lengths(Section section) {
    Workload.Lengths usual = Workload.Lengths.DEFAULT;
    int input = whole(section.get("input_tokens"), 1, 1_000_000, usual.inputTokens());
    int prefix = whole(section.get("prefix_tokens"), 0, 1_000_000, usual.prefixTokens());
    if (prefix >= input) {
      section
          .get("prefix_tokens")
          .reject("must be under input_tokens (" + input + "), which includes it.");
    }
    return new Workload.Lengths(
        input,
        whole(section.get("output_tokens"), 1, 100_000, usual.outputTokens()),
        number(section.get("spread"), 0, 3, usual.spread()),
        prefix,
        whole(section.get("prefixes"), 1, 1_000_000, usual.prefixes()));
  }

  private static Map<String, Duration> stages(Setting setting) {
    Map<String, Duration> stages = new HashMap<>();
    Section.open(setting)
        .entries()
        .forEach(
            (name, value) -> {
              try {
                stages.put(stage(name), value.as(ScenarioTenants::delay).orElse(Duration.ZERO));
              } catch (IllegalArgumentException e) {
                value.fault(String.valueOf(e.getMessage()));
              }
            });
    if (stages.size() > MAX_STAGES) {
      setting.fault("has " + stages.size() + " names. The limit is " + MAX_STAGES + ".");
    }
    return stages;
  }

  private static Workload.Endings endings(Section section) {
    Workload.Endings usual = Workload.Endings.DEFAULT;
    return new Workload.Endings(
        number(section.get("error_share"), 0, 1, usual.errorShare()),
        number(section.get("cancel_share"), 0, 1, usual.cancelShare()),
        section.get("patience").as(ScenarioTenants::delay).orElse(usual.patience()));
  }
}
