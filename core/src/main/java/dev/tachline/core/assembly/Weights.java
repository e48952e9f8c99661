package dev.tachline.core.assembly;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.request.ChunkRun;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates of the heap that the pieces of a request take, in bytes. */
final class Weights {
  private Weights() {}

  static int of(Event.Start start) {
    return 80 + of(start.attribution()) + ofStages(start.stagesMicros());
  }

  static int of(Ending ending) {
    ChunkRun untimed = ending.untimed();
    return 320
        + of(ending.attribution())
        + of(ending.outcome().errorType())
        + ofStages(ending.outcome().stagesMicros())
        + (untimed == null ? 0 : 12 * untimed.chunks());
  }

  private static int of(Attribution who) {
    int bytes =
        48
            + of(who.model())
            + of(who.tenant())
            + of(who.node())
            + of(who.useCase())
            + of(who.parentId())
            + of(who.traceId());
    for (Map.Entry<String, String> label : who.labels().entrySet()) {
      bytes += 16 + of(label.getKey()) + of(label.getValue());
    }
    return bytes;
  }

  private static int of(@Nullable String text) {
    return text == null ? 0 : 48 + 2 * text.length();
  }

  private static int ofStages(Map<String, Long> stagesMicros) {
    int bytes = 0;
    for (String name : stagesMicros.keySet()) {
      bytes += 40 + of(name);
    }
    return bytes;
  }
}
