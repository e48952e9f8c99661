package dev.tachline.core.assembly;

import dev.tachline.core.request.Identity;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** An identity in saved state, without the callers' ids, which no total holds. */
final class SeriesState {
  private SeriesState() {}

  static void write(StateWriter out, Identity series) {
    out.text(series.model());
    out.text(series.tenant());
    out.optionalText(series.node());
    out.optionalText(series.useCase());
    out.map(series.labels(), out::text);
  }

  static Identity read(StateReader in) {
    return new Identity(
        in.text(), in.text(), in.optionalText(), in.optionalText(), in.map(in::text), null, null);
  }
}
