package dev.tachline.bench.scale;

import dev.tachline.core.event.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How long each request took to show, from the time when its end was due, so that a sender that
 * falls behind hides nothing. Thread-safe.
 */
final class Delays {
  private final long windowMicros;
  private final Map<String, Long> uncommitted = new HashMap<>();
  private final List<Long> finishesMicros = new ArrayList<>();
  private final List<Long> toTopicMicros = new ArrayList<>();
  private final List<Long> toApiMicros = new ArrayList<>();

  /** Percentiles in seconds, each the sample at or above its rank. */
  record Spread(double p50, double p99, double max) {}

  Delays(Duration window) {
    this.windowMicros = window.toNanos() / 1000;
  }

  /** Ends must come in order of time. */
  synchronized void sent(Event event) {
    if (event instanceof Event.End) {
      uncommitted.put(event.requestId(), event.timeMicros());
      finishesMicros.add(event.timeMicros());
    }
  }

  synchronized void committed(String requestId, long nowMicros) {
    Long finishMicros = uncommitted.remove(requestId);
    if (finishMicros != null) {
      toTopicMicros.add(nowMicros - finishMicros);
    }
  }

  /**
   * Notes that the summary holds this many of the requests. It does not say which, so a request
   * counts as shown only once all of its window does.
   */
  synchronized void summarised(long requests, long nowMicros) {
    int shown = (int) Math.min(requests, finishesMicros.size());
    while (shown > 0 && shown < finishesMicros.size() && windowOf(shown - 1) == windowOf(shown)) {
      shown--;
    }
    while (toApiMicros.size() < shown) {
      toApiMicros.add(nowMicros - finishesMicros.get(toApiMicros.size()));
    }
  }

  synchronized boolean allHaveShown() {
    return uncommitted.isEmpty() && toApiMicros.size() == finishesMicros.size();
  }

  synchronized Spread toTopic() {
    return spread(toTopicMicros);
  }

  synchronized Spread toApi() {
    return spread(toApiMicros);
  }

  private long windowOf(int request) {
    return finishesMicros.get(request) / windowMicros;
  }

  private static Spread spread(List<Long> micros) {
    double[] seconds = micros.stream().mapToDouble(delay -> delay / 1e6).sorted().toArray();
    int last = seconds.length - 1;
    return new Spread(
        seconds[(int) Math.ceil(0.5 * last)], seconds[(int) Math.ceil(0.99 * last)], seconds[last]);
  }
}
