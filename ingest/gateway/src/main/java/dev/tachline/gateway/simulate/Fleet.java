package dev.tachline.gateway.simulate;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Pool;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.scenario.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The front door: it names each request, routes it, and settles how it will end. */
final class Fleet {
  private static final double STAGE_SPREAD = 0.3;

  private final Map<String, Router> routers = new LinkedHashMap<>();
  private final Agenda agenda;
  private final Conditions conditions;
  private final Dice dice;
  private final Recorder.Outlet outlet;
  private final String idPrefix;
  private long requests;

  Fleet(
      Scenario scenario,
      Agenda agenda,
      Conditions conditions,
      Dice dice,
      Recorder.Outlet outlet,
      String idPrefix) {
    this.agenda = agenda;
    this.conditions = conditions;
    this.dice = dice;
    this.outlet = outlet;
    this.idPrefix = idPrefix;
    for (Pool pool : scenario.pools()) {
      List<Node> nodes =
          routers.computeIfAbsent(
                  pool.model(), model -> new Router(scenario.routing(), dice.split()))
              .nodes;
      for (int i = 0; i < pool.nodes(); i++) {
        String name = Pool.nodeName(pool.model(), nodes.size() + 1);
        nodes.add(new Node(name, pool, agenda, conditions, dice.split()));
      }
    }
  }

  long requests() {
    return requests;
  }

  void arrive(Workload workload, Prompt usual) {
    var whose = new Scope(workload.model(), workload.tenant(), null);
    Prompt prompt = usual.lengthened(conditions.factor(Kind.LONGER_PROMPTS, whose));
    Node node =
        requireNonNull(routers.get(workload.model()), "a pool for each model").choose(prompt);
    var attribution =
        new Attribution(
            workload.model(),
            workload.tenant(),
            node == null ? null : node.name,
            workload.useCase(),
            node == null ? Map.of() : node.pool.labels(),
            null,
            null);
    long nowMicros = agenda.nowMicros();
    var recorder =
        new Recorder(outlet, idPrefix + ++requests, attribution, nowMicros, prompt.inputTokens());
    var job = new Job(prompt, workload, recorder, nowMicros);
    recorder.start();
    if (node == null) {
      job.end(Status.ERROR, nowMicros);
      return;
    }
    var place = new Scope(workload.model(), workload.tenant(), node.name);
    settleFate(job, place);
    node.accept(job, passStages(job, place));
  }

  /** True while any request is open. */
  boolean tick() {
    boolean busy = false;
    for (Router router : routers.values()) {
      for (Node node : router.nodes) {
        node.tick();
        busy |= node.openRequests() > 0;
      }
    }
    return busy;
  }

  /** Half of all errors come before the first token. */
  private void settleFate(Job job, Scope place) {
    Workload.Endings endings = job.workload.endings();
    if (dice.chance(endings.errorShare()) || dice.chance(conditions.share(Kind.ERRORS, place))) {
      job.fate = Status.ERROR;
      job.fateTokens = dice.chance(0.5) ? 0 : dice.below(job.prompt.outputTokens());
    } else if (dice.chance(endings.cancelShare())) {
      job.fate = Status.CANCELLED;
      job.fateTokens = 1 + dice.below(job.prompt.outputTokens());
    }
  }

  private double passStages(Job job, Scope place) {
    job.workload.stages().forEach((stage, mean) -> addStage(job, stage, (double) Micros.of(mean)));
    for (Incident incident : conditions.active(Kind.SLOW_STAGE, place)) {
      addStage(job, incident.stage(), incident.size() * 1e6);
    }
    return job.stagesMicros.values().stream().mapToDouble(Long::doubleValue).sum();
  }

  private void addStage(Job job, String stage, double meanMicros) {
    job.stagesMicros.merge(stage, Math.round(dice.logNormal(meanMicros, STAGE_SPREAD)), Long::sum);
  }
}
