package dev.tachline.gateway.simulate;

import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.scenario.Engine;
import dev.tachline.core.scenario.Engine.Prefill;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Pool;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One engine with continuous batching: requests join and leave the batch between steps. */
final class Node {
  /** A blocking prefill takes no further prompt once it has this many tokens. */
  private static final int BLOCKING_BATCH_TOKENS = 4096;

  final String name;
  final Pool pool;
  final PrefixCache cache;
  private final Engine engine;
  private final Scope place;
  private final Agenda agenda;
  private final Conditions conditions;
  private final Dice dice;
  private final Admission admission;
  private final Set<Job> open = new LinkedHashSet<>();
  private final List<Job> decoding = new ArrayList<>();
  private final List<Job> prefilled = new ArrayList<>();

  /** Work that came due while the node hung. */
  private final List<Runnable> frozen = new ArrayList<>();

  private @Nullable Job halfPrefilled;
  private boolean stepping;
  private boolean workerBusy;

  Node(String name, Pool pool, Agenda agenda, Conditions conditions, Dice dice) {
    this.name = name;
    this.pool = pool;
    this.engine = pool.engine();
    this.place = new Scope(pool.model(), null, name);
    this.agenda = agenda;
    this.conditions = conditions;
    this.dice = dice;
    this.cache = new PrefixCache(engine.cacheTokens());
    this.admission = new Admission(engine);
  }

  int openRequests() {
    return open.size();
  }

  boolean isDead() {
    return !conditions.active(Kind.DEAD_NODE, place).isEmpty();
  }

  /** Takes a request, which reaches the queue once its earlier stages are over. */
  void accept(Job job, double delayMicros) {
    open.add(job);
    agenda.after(delayMicros, () -> enqueue(job));
  }

  /** Once a second: chunks are sent, callers give up, and a hang may be over. */
  void tick() {
    boolean dead = isDead();
    for (Job job : List.copyOf(open)) {
      if (dead) {
        drop(job);
      } else if (agenda.nowMicros() - job.lastHeardMicros
          > Micros.of(job.workload.endings().patience())) {
        end(job, Status.CANCELLED);
      } else {
        job.recorder.flush();
      }
    }
    if (dead) {
      cache.clear();
    } else if (!isHalted()) {
      frozen.forEach(Runnable::run);
      frozen.clear();
      wake();
    }
  }

  private void enqueue(Job job) {
    if (job.over || isDead()) {
      return;
    }
    job.queuedAtMicros = agenda.nowMicros();
    if (admission.offer(job)) {
      wake();
    } else {
      end(job, Status.THROTTLED);
    }
  }

  private void wake() {
    if (isHalted()) {
      return;
    }
    if (engine.prefill() == Prefill.DISAGGREGATED && !workerBusy) {
      prefillOnWorker();
    }
    if (!stepping) {
      step();
    }
  }

  private void step() {
    decoding.removeIf(job -> job.over);
    double prefillMicros = engine.prefill() == Prefill.DISAGGREGATED ? 0 : takePrompts();
    int batch = prefillMicros > 0 && engine.prefill() == Prefill.BLOCKING ? 0 : decoding.size();
    if (batch == 0 && prefillMicros == 0) {
      return;
    }
    long contextTokens = 0;
    for (int i = 0; i < batch; i++) {
      contextTokens += decoding.get(i).prefilledTokens + decoding.get(i).outputTokens;
    }
    // Each guessed token is checked as if it were one more request in the batch.
    double decodeMicros =
        engine.costs().decodeMicros(batch * (1 + engine.draftTokens()), contextTokens);
    double slowdown = batch == 0 ? 1 : conditions.factor(Kind.SLOW_DECODE, place);
    stepping = true;
    work(prefillMicros + decodeMicros * slowdown, () -> finishStep(batch));
  }

  private void finishStep(int batch) {
    stepping = false;
    for (int i = 0; i < batch; i++) {
      int tokens = 1;
      while (tokens <= engine.draftTokens() && dice.chance(engine.acceptance())) {
        tokens++;
      }
      emit(decoding.get(i), tokens);
    }
    for (Job job : prefilled) {
      emitFirst(job);
      decoding.add(job);
    }
    prefilled.clear();
  }

  /** Fills the coming step with prompt tokens, and returns their cost. */
  private double takePrompts() {
    boolean chunked = engine.prefill() == Prefill.CHUNKED;
    int budget = chunked ? engine.chunkTokens() : BLOCKING_BATCH_TOKENS;
    double micros = 0;
    while (budget > 0) {
      Job job = halfPrefilled != null && !halfPrefilled.over ? halfPrefilled : admit();
      if (job == null) {
        break;
      }
      int tokens = chunked ? Math.min(budget, job.unprefilledTokens()) : job.unprefilledTokens();
      micros += prefill(job, tokens);
      budget -= tokens;
      halfPrefilled = job.unprefilledTokens() > 0 ? job : null;
      if (halfPrefilled == null) {
        prefilled.add(job);
      }
    }
    return micros;
  }

  private void prefillOnWorker() {
    Job job = admit();
    if (job == null) {
      return;
    }
    workerBusy = true;
    work(
        engine.costs().stepMicros() + prefill(job, job.unprefilledTokens()),
        () -> {
          workerBusy = false;
          emitFirst(job);
          transfer(job);
        });
  }

  private void transfer(Job job) {
    long sentAtMicros = agenda.nowMicros();
    work(
        engine.costs().transferMicros(job.prefilledTokens)
            * conditions.factor(Kind.KV_TRANSFER, place),
        () -> {
          job.stagesMicros.put("kv_transfer", agenda.nowMicros() - sentAtMicros);
          decoding.add(job);
        });
  }

  private @Nullable Job admit() {
    double lostSlots = conditions.share(Kind.CAPACITY_DOWN, place);
    for (Job job = admission.poll(lostSlots); job != null; job = admission.poll(lostSlots)) {
      job.admittedAtMicros = agenda.nowMicros();
      job.stagesMicros.put("queue", job.admittedAtMicros - job.queuedAtMicros);
      if (job.fateTokens > 0) {
        var whose = new Scope(pool.model(), job.workload.tenant(), name);
        boolean evicted = dice.chance(conditions.share(Kind.CACHE_HITS_DOWN, whose));
        job.cachedTokens = evicted ? 0 : cache.cachedTokens(job.prompt);
        job.prefilledTokens = job.cachedTokens;
        return job;
      }
      end(job, job.fate);
    }
    return null;
  }

  private double prefill(Job job, int tokens) {
    double micros = engine.costs().prefillMicros(job.prefilledTokens, tokens);
    job.prefilledTokens += tokens;
    return micros;
  }

  private void emitFirst(Job job) {
    cache.store(job.prompt);
    job.stagesMicros.put("prefill", agenda.nowMicros() - job.admittedAtMicros);
    emit(job, 1);
  }

  private void emit(Job job, int tokens) {
    if (job.over) {
      return;
    }
    int count = Math.min(tokens, job.fateTokens - job.outputTokens);
    job.outputTokens += count;
    job.lastHeardMicros = agenda.nowMicros();
    job.recorder.chunk(agenda.nowMicros(), count);
    if (job.outputTokens == job.fateTokens) {
      end(job, job.fate);
    }
  }

  private void work(double micros, Runnable result) {
    agenda.after(
        Math.max(1, dice.jitter(micros)),
        () -> {
          if (isHalted()) {
            frozen.add(result);
          } else {
            result.run();
            wake();
          }
        });
  }

  private boolean isHalted() {
    return isDead() || !conditions.active(Kind.HUNG_NODE, place).isEmpty();
  }

  private void end(Job job, Status status) {
    drop(job);
    job.end(status, agenda.nowMicros());
  }

  private void drop(Job job) {
    job.over = true;
    open.remove(job);
    admission.release(job);
  }
}
