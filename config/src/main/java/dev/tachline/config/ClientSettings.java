package dev.tachline.config;

import dev.tachline.config.ClientCheck.Client;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Settings that are passed on to a client library, less those that Tachline's guarantees fix. */
final class ClientSettings {
  private static final Pattern CLIENT_PREFIX =
      Pattern.compile("^((main|restore|global)\\.)?(consumer|producer|admin)\\.");

  private static final String ONCE = "Counting each request once depends on it.";
  private static final String KEPT = "Losing no event depends on it.";
  private static final String JOINED = "A request's events must reach one partition.";

  /**
   * Names that cannot be set.
   *
   * @param harmless values that say what Tachline does anyway, as pasted settings often do
   */
  private record Fixed(String namePattern, Set<String> harmless, String reason) {}

  private static final List<Fixed> FIXED =
      List.of(
          new Fixed("processing\\.guarantee", Set.of("exactly_once_v2"), ONCE),
          new Fixed("isolation\\.level", Set.of("read_committed"), ONCE),
          new Fixed("enable\\.auto\\.commit", Set.of("false"), ONCE),
          new Fixed("enable\\.idempotence", Set.of("true"), ONCE),
          new Fixed("transactional\\.id", Set.of(), ONCE),
          new Fixed("acks", Set.of("all", "-1"), KEPT),
          new Fixed("auto\\.offset\\.reset|.*\\.exception\\.handler", Set.of(), KEPT),
          new Fixed(
              "allow\\.auto\\.create\\.topics", Set.of("false"), "Topics need their own settings."),
          new Fixed("partitioner\\.class", Set.of(), JOINED),
          new Fixed("partitioner\\.ignore\\.keys", Set.of("false"), JOINED),
          new Fixed(
              "(key|value)\\.(de)?serializer|default\\.(key|value)\\.serde",
              Set.of(),
              "Tachline encodes its own records."),
          new Fixed(
              "default\\.timestamp\\.extractor",
              Set.of(),
              "Timeouts run on the log's append time."),
          new Fixed("application\\.id|group\\.id", Set.of(), "It follows kafka.topic_prefix."),
          new Fixed("bootstrap\\.servers", Set.of(), "Pass --kafka instead."),
          new Fixed("state\\.dir", Set.of(), "Pass --data-dir instead."));

  private static final Fixed STREAMS_ONLY =
      new Fixed("group\\.instance\\.id", Set.of(), "Put it under kafka.streams.");

  private ClientSettings() {}

  static Map<String, String> read(Setting setting, Client client, ClientCheck check) {
    Map<String, Setting> passedOn = new HashMap<>();
    Map<String, String> values = new HashMap<>();
    for (var named : Section.open(setting.asSecret()).entries().entrySet()) {
      String name = named.getKey();
      Setting entry = named.getValue();
      // A pasted name=value line is one long name, and a comma makes a name of a password's end.
      if (!name.matches("[\\w.-]+") || (entry.isAbsent() && !name.contains("."))) {
        setting
            .child("?", entry.line(), null)
            .fault("is not a setting's name. Write name: value, with a space after the colon.");
        continue;
      }
      String bare = CLIENT_PREFIX.matcher(name).replaceFirst("");
      Optional<Fixed> rule =
          fixed(client).filter(each -> bare.matches(each.namePattern())).findFirst();
      Optional<String> value = value(entry);
      if (rule.isEmpty()) {
        passedOn.put(name, entry);
        value.ifPresent(text -> values.put(name, text));
      } else if (value.isPresent()
          && !rule.get().harmless().contains(value.get().toLowerCase(Locale.ROOT))) {
        entry.fault("cannot be changed. " + rule.get().reason());
      }
    }
    if (!passedOn.isEmpty()) {
      check
          .faults(client, passedOn.keySet(), values)
          .forEach((name, fault) -> passedOn.getOrDefault(name, setting).fault(fault));
    }
    return values;
  }

  private static Stream<Fixed> fixed(Client client) {
    return switch (client) {
      case KAFKA -> Stream.concat(FIXED.stream(), Stream.of(STREAMS_ONLY));
      case STREAMS -> FIXED.stream();
      case REGISTRY ->
          Stream.of(new Fixed("schema\\.registry\\.url|url", Set.of(), "Pass --registry instead."));
    };
  }

  private static Optional<String> value(Setting entry) {
    if (entry.node() instanceof SequenceNode) {
      return Optional.of(
          entry.items().stream()
              .flatMap(item -> item.text().stream())
              .collect(Collectors.joining(",")));
    }
    return entry.required("Write \"\" for an empty one.").text();
  }
}
