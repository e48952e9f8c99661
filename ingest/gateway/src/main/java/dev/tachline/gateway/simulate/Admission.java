package dev.tachline.gateway.simulate;

import dev.tachline.core.scenario.Engine;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A node's queue: first come, first served, as batch slots and KV memory allow. */
final class Admission {
  private final Engine engine;
  private final Deque<Job> waiting = new ArrayDeque<>();
  private int running;
  private long kvTokens;

  Admission(Engine engine) {
    this.engine = engine;
  }

  /** False if the queue is full. */
  boolean offer(Job job) {
    return waiting.size() < engine.maxQueue() && waiting.add(job);
  }

  /** The next job, if there is room. One too large for the memory runs alone. */
  @Nullable Job poll(double lostShare) {
    Job next = waiting.peek();
    long slots = Math.max(1, Math.round(engine.maxBatch() * (1 - lostShare)));
    if (next == null
        || running >= slots
        || (running > 0 && kvTokens + next.kvTokens() > engine.kvTokens())) {
      return null;
    }
    running++;
    kvTokens += next.kvTokens();
    return waiting.remove();
  }

  void release(Job job) {
    if (job.admittedAtMicros < 0) {
      waiting.remove(job);
    } else {
      running--;
      kvTokens -= job.kvTokens();
    }
  }
}
