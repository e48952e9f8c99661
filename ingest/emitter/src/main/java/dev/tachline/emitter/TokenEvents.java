package dev.tachline.emitter;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Limits;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Packs a chain of blocks into {@code tokens} events, one for each unbroken run of chunks. */
final class TokenEvents {
  /** Keeps an event far under the size of a Kafka record. */
  private static final int MAX_CHUNKS_IN_EVENT = 2048;

  private TokenEvents() {}

  static void of(String id, Block chain, LongUnaryOperator toMicros, Consumer<Event> out) {
    @Nullable Block first = chain;
    while (first != null && first.firstIndex < Limits.MAX_CHUNKS) {
      int chunks = 0;
      @Nullable Block after = first;
      while (after != null
          && after.firstIndex == first.firstIndex + chunks
          && chunks < MAX_CHUNKS_IN_EVENT) {
        chunks += after.size();
        after = after.next;
      }
      int allowed = (int) Math.min(chunks, Limits.MAX_CHUNKS - first.firstIndex);
      out.accept(event(id, first, allowed, toMicros));
      first = after;
    }
  }

  @SuppressWarnings("NullAway") // Java 17 hides @Nullable on an array in another module's record.
  private static Event event(String id, Block first, int chunks, LongUnaryOperator toMicros) {
    long[] gapsMicros = new long[chunks - 1];
    int[] counts = null;
    long firstMicros = 0;
    long lastMicros = 0;
    Block block = first;
    for (int i = 0, at = first.first; i < chunks; i++, at++) {
      if (at == block.end) {
        block = requireNonNull(block.next);
        at = block.first;
      }
      long micros = toMicros.applyAsLong(block.nanos[at]);
      if (i == 0) {
        firstMicros = micros;
      } else {
        gapsMicros[i - 1] = micros - lastMicros;
      }
      lastMicros = micros;
      if (!block.isAllSingle() && block.count(at) != 1) {
        counts = counts == null ? allSingle(chunks) : counts;
        counts[i] = Math.max(block.count(at), 0);
      }
    }
    return new Event.Tokens(id, firstMicros, (int) first.firstIndex, gapsMicros, counts);
  }

  private static int[] allSingle(int chunks) {
    int[] counts = new int[chunks];
    Arrays.fill(counts, 1);
    return counts;
  }
}
