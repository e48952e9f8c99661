package dev.tachline.sinks.prometheus;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** How busy series have been of late, in requests. It halves each hour, and has a bounded size. */
final class Ranking<K> {
  private static final long HALF_LIFE_MILLIS = Duration.ofHours(1).toMillis();

  private final int capacity;
  private final Map<K, Double> weights = new HashMap<>();
  private long halvedMillis;

  Ranking(int capacity, long nowMillis) {
    this.capacity = capacity;
    this.halvedMillis = nowMillis;
  }

  /** Returns the new weight. When full, it forgets the lighter half first. */
  double add(K key, double requests) {
    if (weights.size() >= capacity && !weights.containsKey(key)) {
      List<K> lighter =
          weights.keySet().stream()
              .sorted(Comparator.comparingDouble(this::weightOf))
              .limit(capacity / 2)
              .toList();
      lighter.forEach(weights::remove);
    }
    return weights.merge(key, requests, Double::sum);
  }

  void age(long nowMillis) {
    long halvings = (nowMillis - halvedMillis) / HALF_LIFE_MILLIS;
    if (halvings > 0) {
      halvedMillis += halvings * HALF_LIFE_MILLIS;
      weights.replaceAll((key, weight) -> weight / Math.pow(2, (double) halvings));
    }
  }

  double weightOf(K key) {
    return weights.getOrDefault(key, 0.0);
  }

  void removeIf(Predicate<K> unwanted) {
    weights.keySet().removeIf(unwanted);
  }

  K lightest() {
    return weights.entrySet().stream().min(Map.Entry.comparingByValue()).orElseThrow().getKey();
  }

  /** Returns the weight that it had. */
  double remove(K key) {
    double weight = weightOf(key);
    weights.remove(key);
    return weight;
  }
}
