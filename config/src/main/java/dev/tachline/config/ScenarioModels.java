package dev.tachline.config;

import static dev.tachline.config.ScenarioValues.number;
import static dev.tachline.config.ScenarioValues.whole;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import dev.tachline.core.scenario.Engine;
import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.StepCosts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the {@code models} of a scenario. */
final class ScenarioModels {
  /** Leaves room for a node's number after the model's name. */
  private static final int MAX_NAME_BYTES = Limits.MAX_TEXT_BYTES - 16;

  private ScenarioModels() {}

  static List<Pool> read(Setting setting) {
    List<Pool> pools = new ArrayList<>();
    for (Setting item : setting.items()) {
      Section section =
          Section.of(
              item,
              "name",
              "nodes",
              "labels",
              "prefill",
              "max_batch",
              "max_queue",
              "kv_tokens",
              "cache_tokens",
              "chunk_tokens",
              "draft_tokens",
              "acceptance",
              "costs");
      pools.add(
          new Pool(
              section.require("name", "Name the model.").as(ScenarioModels::name).orElse("?"),
              whole(section.get("nodes"), 1, 10_000, 1),
              engine(section),
              labels(section.get("labels"))));
    }
    if (pools.isEmpty()) {
      setting.fault("lists no model. Add one, as in - {name: llama-70b, nodes: 2}.");
    }
    return pools;
  }

  private static String name(String text) {
    if (text.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw new IllegalArgumentException("is over " + MAX_NAME_BYTES + " bytes long.");
    }
    return Values.name(text);
  }

  private static Engine engine(Section section) {
    Engine usual = Engine.DEFAULT;
    return new Engine(
        section
            .get("prefill")
            .as(text -> Values.choice(text, Engine.Prefill.values(), "a kind of prefill"))
            .orElse(usual.prefill()),
        whole(section.get("max_batch"), 1, 10_000, usual.maxBatch()),
        whole(section.get("max_queue"), 1, 100_000, usual.maxQueue()),
        whole(section.get("kv_tokens"), 1, 1_000_000_000, usual.kvTokens()),
        whole(section.get("cache_tokens"), 0, 1_000_000_000, usual.cacheTokens()),
        whole(section.get("chunk_tokens"), 16, 1_000_000, usual.chunkTokens()),
        whole(section.get("draft_tokens"), 0, 64, usual.draftTokens()),
        number(section.get("acceptance"), 0, 1, usual.acceptance()),
        costs(section.get("costs")));
  }

  private static StepCosts costs(Setting setting) {
    Section section =
        Section.of(
            setting, "step", "per_request", "per_1k_context", "per_1k_prefill", "per_1k_transfer");
    StepCosts usual = StepCosts.DEFAULT;
    return new StepCosts(
        micros(section.get("step"), ScenarioLoader::duration, usual.stepMicros()),
        micros(section.get("per_request"), Durations::parse, usual.perRequestMicros()),
        micros(section.get("per_1k_context"), Durations::parse, usual.perThousandContextMicros()),
        micros(
            section.get("per_1k_prefill"),
            ScenarioLoader::duration,
            usual.perThousandPrefillMicros()),
        micros(
            section.get("per_1k_transfer"), Durations::parse, usual.perThousandTransferMicros()));
  }

  private static double micros(
      Setting setting, Function<String, Duration> parser, double fallback) {
    double micros = setting.as(parser).map(cost -> (double) cost.toNanos() / 1000).orElse(fallback);
    if (micros > 60e6) {
      setting.reject("is over a minute. A cost is usually some us or ms.");
    }
    return micros;
  }

  private static Map<String, String> labels(Setting setting) {
    Map<String, String> labels = new HashMap<>();
    Section.open(setting)
        .entries()
        .forEach((name, value) -> value.as(Values::name).ifPresent(text -> labels.put(name, text)));
    try {
      return new Attribution(null, null, null, null, labels, null, null).labels();
    } catch (InvalidEventException e) {
      setting.fault("cannot go in an event: " + e.reason());
      return Map.of();
    }
  }
}
