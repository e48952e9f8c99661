package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Stencil} of a reply's usual event, and reads those that fit it. */
final class Repeats {
  private static final int FIRST_TRY = 3;

  private final Observer observer;
  private @Nullable Stencil stencil;
  private long misses;

  /** Grows, so that a reply whose events all differ is not slowed by making stencils. */
  private long missesBeforeTry = FIRST_TRY;

  Repeats(Observer observer) {
    this.observer = observer;
  }

  /** Reads the events that fit, from a place between two events. Returns where they end. */
  int read(byte[] bytes, int from) {
    int at = from;
    while (stencil != null && at < bytes.length) {
      int end = stencil.match(bytes, at);
      if (end == Stencil.NO_MATCH) {
        break;
      }
      observer.event(stencil.frame());
      misses = 0;
      missesBeforeTry = FIRST_TRY;
      at = end;
    }
    return at;
  }

  /** Notes a whole event with one frame that had to be parsed. */
  void missed(byte[] bytes, int from, int to, JsonNode frame) {
    if (++misses == missesBeforeTry) {
      missesBeforeTry *= FIRST_TRY;
      // The usage event may have to be taken out, which only the long way does.
      stencil = OpenAiFrames.holdsOnlyUsage(frame) ? stencil : Stencil.of(bytes, from, to, frame);
    }
  }
}
