package dev.tachline.config;

import static dev.tachline.config.ScenarioValues.known;
import static dev.tachline.config.ScenarioValues.number;

import dev.tachline.core.scenario.Engine;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code incidents} of a scenario, and refuses one that could have no effect. */
final class ScenarioIncidents {
  private static final List<String> COMMON = List.of("cause", "at", "for", "every", "model");

  private final List<Workload> workloads;
  private final Map<String, Pool> poolsByNode = new LinkedHashMap<>();

  ScenarioIncidents(List<Pool> pools, List<Workload> workloads) {
    this.workloads = workloads;
    Map<String, Integer> numbers = new HashMap<>();
    for (Pool pool : pools) {
      for (int i = 0; i < pool.nodes(); i++) {
        poolsByNode.put(
            Pool.nodeName(pool.model(), numbers.merge(pool.model(), 1, Integer::sum)), pool);
      }
    }
  }

  List<Incident> read(Setting setting) {
    List<Incident> incidents = new ArrayList<>();
    for (Setting item : setting.items()) {
      Section section = Section.open(item);
      section
          .require("cause", "Say what goes wrong, as in cause: traffic_up.")
          .as(text -> Values.choice(text, Kind.values(), "a cause"))
          .ifPresent(kind -> incidents.add(incident(kind, item, section)));
    }
    return incidents;
  }

  private Incident incident(Kind kind, Setting item, Section section) {
    section.allowOnly(
        Stream.concat(settingsOf(kind).stream(), COMMON.stream()).toList(), name -> false);
    Duration at =
        section
            .require("at", "Say when it starts, as in at: 5m.")
            .as(Durations::parse)
            .orElse(Duration.ZERO);
    Duration lasts = section.get("for").as(ScenarioLoader::duration).orElse(null);
    Duration every = section.get("every").as(ScenarioLoader::duration).orElse(null);
    if (every != null && (lasts == null || lasts.compareTo(every) >= 0)) {
      section.get("every").reject("needs a shorter for, which says how long each one lasts.");
    }
    Incident usual = Incident.of(kind, at, scope(kind, section));
    whyHarmless(kind, usual.scope()).ifPresent(why -> item.fault("would change nothing: " + why));
    return new Incident(
        kind,
        at,
        lasts,
        every,
        usual.scope(),
        size(kind, section, usual.size()),
        number(section.get("rate"), 0.0001, 1000, usual.ratePerSecond()),
        section.get("stage").as(ScenarioTenants::stage).orElse(usual.stage()));
  }

  private static List<String> settingsOf(Kind kind) {
    return switch (kind) {
      case TRAFFIC_UP, LONGER_PROMPTS -> List.of("factor", "tenant");
      case CAPACITY_DOWN -> List.of("share", "node");
      case CACHE_HITS_DOWN, ERRORS -> List.of("share", "tenant", "node");
      case SLOW_DECODE, KV_TRANSFER -> List.of("factor", "node");
      case PREFILL_INTERFERENCE -> List.of("input_tokens", "rate", "tenant");
      case SLOW_STAGE -> List.of("stage", "delay", "tenant", "node");
      case HUNG_NODE, DEAD_NODE -> List.of("node");
    };
  }

  private static double size(Kind kind, Section section, double usual) {
    return switch (kind) {
      case TRAFFIC_UP, LONGER_PROMPTS, SLOW_DECODE, KV_TRANSFER ->
          number(section.get("factor"), 1, 1000, usual);
      case CAPACITY_DOWN, CACHE_HITS_DOWN, ERRORS -> number(section.get("share"), 0, 1, usual);
      case PREFILL_INTERFERENCE -> number(section.get("input_tokens"), 1, 1_000_000, usual);
      case SLOW_STAGE ->
          section
              .get("delay")
              .as(ScenarioTenants::delay)
              .map(delay -> (double) delay.toNanos() / 1e9)
              .orElse(usual);
      case HUNG_NODE, DEAD_NODE -> usual;
    };
  }

  private Scope scope(Kind kind, Section section) {
    if (kind == Kind.PREFILL_INTERFERENCE) {
      section.require("tenant", "Say who sends the long prompts.");
    }
    if ((kind == Kind.HUNG_NODE || kind == Kind.DEAD_NODE) && section.get("model").isAbsent()) {
      section.require("node", "Name a node, or a model to stop all of its nodes.");
    }
    List<String> models = poolsByNode.values().stream().map(Pool::model).distinct().toList();
    List<String> tenants = workloads.stream().map(Workload::tenant).distinct().toList();
    return new Scope(
        known(section.get("model"), models, "one of the models").orElse(null),
        known(section.get("tenant"), tenants, "one of the tenants").orElse(null),
        known(section.get("node"), List.copyOf(poolsByNode.keySet()), "one of the nodes")
            .orElse(null));
  }

  private Optional<String> whyHarmless(Kind kind, Scope scope) {
    Set<Engine.Prefill> prefills = EnumSet.noneOf(Engine.Prefill.class);
    for (Workload workload : workloads) {
      poolsByNode.forEach(
          (node, pool) -> {
            if (pool.model().equals(workload.model())
                && scope.covers(new Scope(pool.model(), workload.tenant(), node))) {
              prefills.add(pool.engine().prefill());
            }
          });
    }
    if (prefills.isEmpty()) {
      return Optional.of("no request has that model, tenant and node.");
    }
    return kind == Kind.KV_TRANSFER && !prefills.contains(Engine.Prefill.DISAGGREGATED)
        ? Optional.of("only a model with prefill: disaggregated transfers its KV cache.")
        : Optional.empty();
  }
}
