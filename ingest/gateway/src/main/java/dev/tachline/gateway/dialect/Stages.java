package dev.tachline.gateway.dialect;

import dev.tachline.core.event.Limits;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's own account of its time, and what that leaves unexplained. */
final class Stages {
  static final String DECODE = "decode";

  /** All of the server's time, which is no stage. */
  static final String TOTAL = "total";

  private static final String NETWORK = "network";
  private static final int MAX_STAGES = 16;

  /** From headers, which on a stream can only speak of the time before the first token. */
  private final Map<String, Long> early = new HashMap<>();

  /** From the body or its trailers. */
  private final Map<String, Long> late = new HashMap<>();

  private boolean headersEndAtFirstToken;

  /** Takes a figure from the body or its trailers. One that is no duration is ignored. */
  void millis(String name, double millis) {
    put(late, name, millis);
  }

  void header(String name, String value) {
    String stage = TimingHeaders.stageOf(name);
    if (stage != null) {
      headersEndAtFirstToken = true;
      put(early, stage, TimingHeaders.millis(value));
    } else if (TimingHeaders.isServerTiming(name)) {
      TimingHeaders.serverTiming(value, (metric, millis) -> put(early, metric, millis));
    }
  }

  void trailer(String name, String value) {
    if (TimingHeaders.isServerTiming(name)) {
      TimingHeaders.serverTiming(value, this::millis);
    }
  }

  /**
   * Every stage in microseconds, with {@code network} where the figures allow it.
   *
   * @param e2eMicros null unless the request ran to its end
   */
  Map<String, Long> micros(boolean streamed, @Nullable Long ttftMicros, @Nullable Long e2eMicros) {
    Map<String, Long> stages = new HashMap<>(early);
    stages.putAll(late);
    Long total = stages.remove(TOTAL);
    long sum = stages.values().stream().mapToLong(Long::longValue).sum();
    Long unexplained = null;
    if (total != null && e2eMicros != null && (!streamed || late.containsKey(TOTAL))) {
      unexplained = e2eMicros - total;
    } else if (ttftMicros != null && (early.containsKey(TOTAL) || hasFigureForFirstToken())) {
      long beforeFirstToken = sum - late.getOrDefault(DECODE, 0L);
      unexplained = ttftMicros - Math.max(beforeFirstToken, early.getOrDefault(TOTAL, 0L));
    } else if (!streamed && e2eMicros != null && coversGeneration()) {
      unexplained = e2eMicros - sum;
    }
    if (unexplained != null) {
      stages.putIfAbsent(NETWORK, Math.max(0, unexplained));
    }
    return stages;
  }

  private boolean hasFigureForFirstToken() {
    return !early.isEmpty()
        || late.keySet().stream().anyMatch(name -> !name.equals(DECODE) && !name.equals(TOTAL));
  }

  private boolean coversGeneration() {
    return late.containsKey(DECODE) || (early.containsKey(DECODE) && !headersEndAtFirstToken);
  }

  private static void put(Map<String, Long> stages, String name, double millis) {
    double micros = millis * 1000;
    boolean hasRoom = stages.size() < MAX_STAGES || stages.containsKey(name);
    if (hasRoom && micros >= 0 && micros <= Limits.MAX_DURATION_MICROS) {
      stages.put(name, Math.round(micros));
    }
  }
}
