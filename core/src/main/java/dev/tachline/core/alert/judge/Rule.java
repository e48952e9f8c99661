package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * One kind of condition, with the measurements behind it. Those depend on nothing but the calls to
 * {@link #add} and {@link #age}, so that repeating the calls rebuilds them.
 */
interface Rule {
  Set<Alert.Kind> kinds();

  /** The conditions that hold now. It may ask the book, to be slower to stop than to start. */
  List<Breach> breaches(Moment moment, Book book);

  /** How long a condition must have been absent before its alert is resolved. */
  Duration calm();

  /**
   * Whether an alert whose condition is gone did not get better: it was given up on, or the
   * settings that raised it are gone.
   */
  boolean hasExpired(AlertKey key, Moment moment);

  default void add(Digest digest, Moment moment) {}

  default void age(long nowMicros) {}

  default void write(StateWriter out) {}

  default void read(StateReader in) {}
}
