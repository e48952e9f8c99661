package dev.tachline.core.request;

import org.jspecify.annotations.Nullable;

/**
 * Consecutive known chunks of an answer. An answer with holes has several runs.
 *
 * @param index position of the first chunk
 * @param timeMicros when the first chunk came; null when only the gaps are known
 * @param gapsMicros from each chunk to the next; negative only in a request with clock skew
 * @param counts tokens in each chunk; null when each holds one
 */
@SuppressWarnings("ArrayRecordComponent") // A boxed list would cost an object for each token.
public record ChunkRun(
    int index, @Nullable Long timeMicros, long[] gapsMicros, int @Nullable [] counts) {
  public int chunks() {
    return gapsMicros.length + 1;
  }

  public long tokens() {
    if (counts == null) {
      return chunks();
    }
    long tokens = 0;
    for (int count : counts) {
      tokens += count;
    }
    return tokens;
  }

  /** When the chunk at {@code position} came; null if it is not in this run or has no time. */
  public @Nullable Long timeMicrosAt(int position) {
    if (timeMicros == null || position < index || position - index >= chunks()) {
      return null;
    }
    long time = timeMicros;
    for (int i = 0; i < position - index; i++) {
      time += gapsMicros[i];
    }
    return time;
  }
}
