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
abstract class Rule {
  final Duration calm;
  final Set<Alert.Kind> kinds;

  /** {@code calm} is how long a condition must have been absent before its alert is resolved. */
  Rule(Duration calm, Alert.Kind... kinds) {
    this.calm = calm;
    this.kinds = Set.of(kinds);
  }

  /** The conditions that hold now. It may ask the book, to be slower to stop than to start. */
  abstract List<Breach> breaches(Moment moment, Book book);

  /**
   * Whether an alert whose condition is gone did not get better: it was given up on, or the
   * settings that raised it are gone.
   */
  abstract boolean hasExpired(AlertKey key, Moment moment);

  void add(Digest digest, Moment moment) {}

  void age(long nowMicros) {}

  void write(StateWriter out) {}

  void read(StateReader in) {}
}
