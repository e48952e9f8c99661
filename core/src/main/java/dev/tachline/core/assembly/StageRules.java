package dev.tachline.core.assembly;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a {@code stages} event may add. The rules do not depend on when it comes. */
final class StageRules {
  private StageRules() {}

  /**
   * Only a traced request can have a span, so only those pay for being remembered in more detail. A
   * lost one leaves its stages to the record that revises it.
   */
  static boolean takesStages(RequestRecord record) {
    return record.identity().traceId() != null && record.status() != Status.LOST;
  }

  /** Whether summaries hold this request's stages. */
  static boolean isSampled(RequestRecord record) {
    return record.status() == Status.OK && !record.flags().clockSkew();
  }

  /** The offered stages that are new, as many as there is room for. */
  static Map<String, Long> news(Set<String> known, Map<String, Long> offeredMicros) {
    Map<String, Long> news = new HashMap<>();
    new TreeMap<>(offeredMicros)
        .forEach(
            (name, micros) -> {
              if (!known.contains(name) && known.size() + news.size() < Limits.MAX_STAGES) {
                news.put(name, micros);
              }
            });
    return news;
  }

  /** The known stages, and whichever of the offered ones are new. */
  static Map<String, Long> merged(Map<String, Long> knownMicros, Map<String, Long> offeredMicros) {
    Map<String, Long> all = news(knownMicros.keySet(), offeredMicros);
    all.putAll(knownMicros);
    return all;
  }
}
