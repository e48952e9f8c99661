package dev.tachline.sinks.prometheus;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Prometheus labels of a window's series. Users' text only ever stands in values. */
final class SeriesLabels {
  private static final String MODEL = "gen_ai_request_model";
  private static final String OTHER = "other";

  private final Map<String, String> prometheusNames = new LinkedHashMap<>();

  /** {@code names} are the labels that the configuration lists. */
  SeriesLabels(List<String> names) {
    for (String name : names) {
      String plain = "label_" + name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
      String unique = plain;
      for (int number = 2; prometheusNames.containsValue(unique); number++) {
        unique = plain + "_" + number;
      }
      prometheusNames.put(name, unique);
    }
  }

  Labels of(WindowKey key) {
    Labels.Builder labels = Labels.builder().label(MODEL, visible(key.model()));
    add(labels, "tenant", key.tenant());
    add(labels, "use_case", key.useCase());
    add(labels, "node", key.node());
    add(labels, "slo", key.slo());
    prometheusNames.forEach((name, spelt) -> add(labels, spelt, key.labels().get(name)));
    return labels.build();
  }

  /** Where a series over the cap goes. {@code folded} tells it from a tenant named other. */
  static Labels folded(WindowKey key, boolean keepModel) {
    String dimension = key.scope() == Scope.NODE ? "node" : "tenant";
    return Labels.of(
        MODEL, keepModel ? visible(key.model()) : OTHER, dimension, OTHER, "folded", "true");
  }

  /** The text format cannot escape control characters, so each becomes Unicode's picture of it. */
  static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    text.chars().forEach(next -> shown.append((char) (next < ' ' ? 0x2400 + next : next)));
    return shown.toString();
  }

  /** The names that a series' tenant may have had before it was made {@link #visible}. */
  static Stream<String> tenantsOf(Labels series) {
    String shown = requireNonNullElse(series.get("tenant"), "");
    StringBuilder plain = new StringBuilder(shown.length());
    shown
        .chars()
        .forEach(
            next -> plain.append((char) (next >= 0x2400 && next < 0x2420 ? next - 0x2400 : next)));
    return Stream.of(shown, plain.toString()).distinct();
  }

  /** To Prometheus an empty value is no label, so it must not make a second series. */
  private static void add(Labels.Builder labels, String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      labels.label(name, visible(value));
    }
  }
}
