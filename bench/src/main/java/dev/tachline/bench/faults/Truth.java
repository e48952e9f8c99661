package dev.tachline.bench.faults;

import java.util.List;
import java.util.Set;

/**
 * All that a fleet sent.
 *
 * @param events the valid ones, not counting repeats
 * @param poison the mark of each piece that must be rejected
 */
record Truth(List<Generation> requests, long events, Set<String> poison, long beganMicros) {
  /** The last finish that the pipeline will wait for. It does not hold windows far ahead. */
  long lastFinishMicros() {
    long soon = Traffic.nowMicros() + 40_000_000;
    return requests.stream()
        .mapToLong(Generation::finishMicros)
        .filter(micros -> micros < soon)
        .max()
        .orElse(0);
  }

  long outputTokens() {
    return requests.stream().mapToLong(Generation::chunks).sum();
  }
}
