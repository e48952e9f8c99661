package dev.tachline.core.alert.fleet;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.report.Saved;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** State by subject, under a cap. A flood of new names pushes out the series that matter least. */
public final class Roster<V> {
  private final Map<Subject, V> entries = new HashMap<>();
  private final int capacity;
  private final Supplier<V> empty;
  private final ToDoubleFunction<Map.Entry<Subject, V>> importance;
  private final Runnable overflowed;

  public Roster(
      int capacity,
      Supplier<V> empty,
      ToDoubleFunction<Map.Entry<Subject, V>> importance,
      Runnable overflowed) {
    this.capacity = capacity;
    this.empty = empty;
    this.importance = importance;
    this.overflowed = overflowed;
  }

  /** The subject's state, made if need be. */
  public V of(Subject subject) {
    if (entries.size() >= capacity && !entries.containsKey(subject)) {
      entries.entrySet().stream()
          .map(entry -> Map.entry(entry.getKey(), importance.applyAsDouble(entry)))
          .sorted(Map.Entry.comparingByValue())
          .limit(Math.max(1, capacity / 10))
          .toList()
          .forEach(least -> entries.remove(least.getKey()));
      overflowed.run();
    }
    return entries.computeIfAbsent(subject, absent -> empty.get());
  }

  /** A view that entries may be removed from. */
  public Map<Subject, V> all() {
    return entries;
  }

  public void write(StateWriter out, BiConsumer<V, StateWriter> writeValue) {
    Saved.write(out, entries, Subject::write, writeValue);
  }

  public void read(StateReader in, BiConsumer<V, StateReader> readInto) {
    entries.clear();
    for (int left = in.length(); left > 0; left--) {
      readInto.accept(entries.computeIfAbsent(Subject.read(in), absent -> empty.get()), in);
    }
  }
}
