package dev.tachline.core.alert.report;

import dev.tachline.core.state.StateWriter;

/** A mutable total that others of its kind can be added to, in any order. */
public interface Sum<T> {
  void add(T other);

  void write(StateWriter out);
}
