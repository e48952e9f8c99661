package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Limits;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.core.summary.GroupBy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code otlp} map. */
final class OtlpSection {
  private static final List<String> NAMES = List.of("model", "tenant", "node", "use_case");

  /** One more label is always {@code service}. */
  private static final int MAX_LABELS = Limits.MAX_LABELS - 1;

  private OtlpSection() {}

  static SpanRules read(Setting setting) {
    Section section = Section.of(setting, "client_spans", "attributes", "services");
    return new SpanRules(
        section.get("client_spans").as(Values::bool).orElse(true),
        attributes(section.get("attributes")),
        section.get("services").items().stream().map(OtlpSection::service).toList());
  }

  private static Map<String, String> attributes(Setting setting) {
    Section section = Section.of(setting, "model", "tenant", "node", "use_case", "labels");
    Map<String, String> attributes = new HashMap<>();
    for (String name : NAMES) {
      section.get(name).as(Values::name).ifPresent(key -> attributes.put(name, key));
    }
    Map<String, Setting> labels = Section.open(section.get("labels")).entries();
    if (labels.size() > MAX_LABELS) {
      section
          .get("labels")
          .fault("has " + labels.size() + " names. The limit is " + MAX_LABELS + ".");
    }
    labels.forEach(
        (name, entry) -> {
          if (name.getBytes(UTF_8).length > Limits.MAX_TEXT_BYTES) {
            entry.fault("has a name of over " + Limits.MAX_TEXT_BYTES + " bytes.");
          }
          entry
              .required("Name the attribute that holds this label.")
              .as(Values::name)
              .ifPresent(key -> attributes.put(GroupBy.LABEL_PREFIX + name, key));
        });
    return attributes;
  }

  private static SpanRules.Service service(Setting item) {
    Section section = Section.of(item, "name", "model", "tenant", "node", "use_case");
    return new SpanRules.Service(
        section
            .require("name", "Give the service.name of its spans, or \"*\" for all.")
            .text()
            .orElse(""),
        new Attribution(
            name(section, "model"),
            name(section, "tenant"),
            name(section, "node"),
            name(section, "use_case"),
            Map.of(),
            null,
            null));
  }

  private static @Nullable String name(Section section, String key) {
    return section.get(key).as(Values::name).orElse(null);
  }
}
