package dev.tachline.core.state;

/**
 * Makes the entries of one journal. Each holds the changes, until those outweigh the last snapshot
 * and a new one replaces them all. So the cost stays linear in the changes, and a restart reads
 * little more than the state.
 */
public final class JournalEntries {
  /** What an entry costs beside its bytes, so that many tiny saves lead to a snapshot too. */
  private static final int OVERHEAD_BYTES = 2048;

  private final Journaled state;
  private final long slackBytes;
  private long totalBytes;
  private int snapshotBytes;
  private int lastChangesBytes;

  /** What to append. If it is a snapshot, all earlier entries must go in the same transaction. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Entry(byte[] bytes, boolean isSnapshot) {}

  /** The journal may grow to twice its snapshot, plus {@code slackBytes}. */
  public JournalEntries(Journaled state, long slackBytes) {
    this.state = state;
    this.slackBytes = slackBytes;
  }

  /** Takes a saved entry into the state, which must have had nothing but those before it. */
  public void replay(byte[] saved) {
    state.restore(saved);
    count(saved);
  }

  public Entry next() {
    boolean isSnapshot = totalBytes > 2L * snapshotBytes + slackBytes;
    int likelyBytes = isSnapshot ? snapshotBytes : lastChangesBytes;
    StateWriter out = new StateWriter(likelyBytes + likelyBytes / 4);
    if (isSnapshot) {
      totalBytes = 0;
      state.writeSnapshot(out);
    } else {
      state.writeChanges(out);
    }
    byte[] bytes = out.toBytes();
    lastChangesBytes = isSnapshot ? lastChangesBytes : bytes.length;
    count(bytes);
    return new Entry(bytes, isSnapshot);
  }

  private void count(byte[] entry) {
    int bytes = entry.length + OVERHEAD_BYTES;
    snapshotBytes = totalBytes == 0 ? bytes : snapshotBytes;
    totalBytes += bytes;
  }
}
