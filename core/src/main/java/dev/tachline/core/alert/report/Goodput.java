package dev.tachline.core.alert.report;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** How the requests under one SLO fared, and whose the bad ones were. */
public record Goodput(Share share, Hits hits) {
  void write(StateWriter out) {
    share.write(out);
    hits.write(out);
  }

  static Goodput read(StateReader in) {
    return new Goodput(Share.read(in), Hits.read(in));
  }
}
