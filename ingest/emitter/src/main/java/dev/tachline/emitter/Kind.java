package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import java.util.Locale;

/** Events in the order in which they are given up. An end alone is enough for a bill. */
enum Kind {
  TOKENS,
  START,
  END;

  static Kind of(Event event) {
    if (event instanceof Event.Tokens) {
      return TOKENS;
    }
    return event instanceof Event.Start ? START : END;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
