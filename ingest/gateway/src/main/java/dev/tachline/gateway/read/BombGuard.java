package dev.tachline.gateway.read;

/**
 * Gives up on gzip data that is built to waste time. Regular events can pack just as tightly, so
 * one layer of gzip is refused only while it also yields nothing of use.
 */
final class BombGuard {
  /** Real events shrink to a tenth or a twentieth. */
  private static final long SUSPECT_RATIO = 200;

  /** One layer of gzip cannot pass 1,032. */
  private static final long NESTED_RATIO = 1100;

  private static final long NESTED_BYTES = 64L << 20;
  private static final long BARREN_BYTES = 2_500_000_000L;
  private static final long MAX_REJECTIONS = 100_000;

  private long packedBytes;
  private long unpackedBytes;
  private long usefulThroughBytes;
  private long rejectionsInARow;

  void packed(int bytes) {
    packedBytes += bytes;
  }

  /** Takes the total that one of the layers has given so far. */
  void unpacked(long totalBytes) throws UnreadableInputException {
    unpackedBytes = Math.max(unpackedBytes, totalBytes);
    if (unpackedBytes > NESTED_BYTES && ratio() > NESTED_RATIO) {
      throw refusal("gzip inside gzip");
    }
    if (unpackedBytes - usefulThroughBytes > BARREN_BYTES && ratio() > SUSPECT_RATIO) {
      throw refusal("2.5 GB in a row with no valid event");
    }
  }

  void accepted() {
    usefulThroughBytes = unpackedBytes;
    rejectionsInARow = 0;
  }

  void rejected() throws UnreadableInputException {
    if (++rejectionsInARow >= MAX_REJECTIONS && ratio() > SUSPECT_RATIO) {
      throw refusal("100,000 bad lines in a row");
    }
  }

  private long ratio() {
    return unpackedBytes / Math.max(1, packedBytes);
  }

  private UnreadableInputException refusal(String holding) {
    return new UnreadableInputException(
        "It looks like a gzip bomb: it unpacks to "
            + ratio()
            + " times its size, and holds "
            + holding
            + ". Reading stopped there. If it is real, unpack it first.");
  }
}
