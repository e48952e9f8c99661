package dev.tachline.core.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Summary;
import java.util.Locale;

/** One partition's share of a window, on its way to be merged with the others. */
public record Partial(WindowKey key, Summary summary) {

  /** The same bytes for every window of a series, to partition and key records by. */
  public static byte[] seriesOf(WindowKey key) {
    String owner = key.scope() == WindowKey.Scope.TENANT ? key.tenant() : key.node();
    return (key.scope().name().toLowerCase(Locale.ROOT)
            + "/"
            + key.model()
            + "/"
            + requireNonNullElse(owner, ""))
        .getBytes(UTF_8);
  }

  public void write(StateWriter out) {
    WindowKind.INSTANCE.writeKey(out, key);
    WindowKind.INSTANCE.writeTotal(out, summary);
  }

  public static Partial read(StateReader in) {
    return new Partial(WindowKind.INSTANCE.readKey(in), WindowKind.INSTANCE.readTotal(in));
  }
}
