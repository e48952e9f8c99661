package dev.tachline.gateway.simulate;

import java.util.PriorityQueue;

/** Simulated time, from 0, and what is due. Actions due at the same time run in the order given. */
final class Agenda {
  private record Entry(long dueMicros, long order, Runnable action) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      int byTime = Long.compare(dueMicros, other.dueMicros);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }

  private final PriorityQueue<Entry> entries = new PriorityQueue<>();
  private long nowMicros;
  private long added;

  long nowMicros() {
    return nowMicros;
  }

  void after(double delayMicros, Runnable action) {
    entries.add(new Entry(nowMicros + Math.round(delayMicros), added++, action));
  }

  /** Runs all that is due by then. False once nothing is left. */
  boolean runUntil(long limitMicros) {
    while (!entries.isEmpty() && entries.element().dueMicros() <= limitMicros) {
      Entry next = entries.remove();
      nowMicros = next.dueMicros();
      next.action().run();
    }
    return !entries.isEmpty();
  }
}
