package dev.tachline.core.alert;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * What something is measured or raised for. Null stands for all of them, or for none named.
 *
 * @param rule the name of an SLO or a ceiling, or a budget's month
 */
public record Subject(
    @Nullable String rule, @Nullable String model, @Nullable String node, @Nullable String tenant) {
  /** One model on one node. */
  public static Subject lane(@Nullable String model, @Nullable String node) {
    return new Subject(null, model, node, null);
  }

  public void write(StateWriter out) {
    out.optionalText(rule);
    out.optionalText(model);
    out.optionalText(node);
    out.optionalText(tenant);
  }

  public static Subject read(StateReader in) {
    return new Subject(in.optionalText(), in.optionalText(), in.optionalText(), in.optionalText());
  }
}
