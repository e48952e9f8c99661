package dev.tachline.gateway.dialect;

/** Hears each chunk of output in the first choice of a streamed reply. */
public interface ChunkListener {
  /**
   * Takes the next chunk.
   *
   * @param readNanos the stamp of the read that completed the chunk
   * @param tokens by the server's running count where it gives one, else 1
   * @param hasAnswerText false for reasoning or a tool call
   */
  void chunk(long readNanos, int tokens, boolean hasAnswerText);
}
