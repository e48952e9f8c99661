package dev.tachline.core.alert.report;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Maps with any kind of key, in saved state. */
public final class Saved {
  private Saved() {}

  public static <K, V> void write(
      StateWriter out,
      Map<K, V> entries,
      BiConsumer<K, StateWriter> writeKey,
      BiConsumer<V, StateWriter> writeValue) {
    out.number(entries.size());
    entries.forEach(
        (key, value) -> {
          writeKey.accept(key, out);
          writeValue.accept(value, out);
        });
  }

  public static <K, V> void read(
      StateReader in,
      Map<K, V> into,
      Function<StateReader, K> readKey,
      Function<StateReader, V> readValue) {
    for (int left = in.length(); left > 0; left--) {
      into.put(readKey.apply(in), readValue.apply(in));
    }
  }
}
