package dev.tachline.core.state;

/**
 * Heap state that is saved as a journal: a snapshot, then any number of sets of changes. Replaying
 * them in order into a new instance rebuilds the state.
 */
public interface Journaled {
  /** Writes what changed since the last write of either kind. */
  void writeChanges(StateWriter out);

  /** Writes everything, so that all that was written before can be dropped. */
  void writeSnapshot(StateWriter out);

  /** Applies the output of one call to either method. */
  void replay(StateReader in);

  /** Replays saved bytes. Whatever is wrong with them is an {@link IncompatibleStateException}. */
  default void restore(byte[] saved) {
    StateReader.read(
        saved,
        in -> {
          replay(in);
          return this;
        });
  }
}
