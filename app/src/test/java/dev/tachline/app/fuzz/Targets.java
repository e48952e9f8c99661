package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Every parser that can be fuzzed without a server, by the name that {@code -Dfuzz.only} takes. */
final class Targets {
  static final Path OUTPUT = Seeds.ROOT.resolve("app/target/fuzz");

  private static final Map<String, Supplier<Target>> ALL = new LinkedHashMap<>();

  static {
    ALL.put("json-event", EventTargets::json);
    ALL.put("event-stream", EventTargets::stream);
    ALL.put("neighbours", EventTargets::neighbours);
    ALL.put("imports", EventTargets::imports);
    ALL.put("moved-imports", EventTargets::movedImports);
    ALL.put("otlp-json", EventTargets::otlpJson);
    ALL.put("otlp-protobuf", EventTargets::otlpProtobuf);
    ALL.put("avro-event", WireTargets::events);
    ALL.put("foreign-event", WireTargets::foreignEvents);
    ALL.put("output-records", WireTargets::records);
    ALL.put("sketch", StateTargets::sketches);
    ALL.put("journal", StateTargets::journals);
    ALL.put("internal-messages", StateTargets::messages);
    ALL.put("reply", ProxyTargets::replies);
    ALL.put("coded-reply", ProxyTargets::codedReplies);
    ALL.put("request-body", ProxyTargets::requestBodies);
    ALL.put("configuration", SettingTargets::configuration);
    ALL.put("scenario", SettingTargets::scenarios);
    ALL.put("prices", SettingTargets::prices);
    ALL.put("trace", SettingTargets::traces);
    ALL.put("options", SettingTargets::options);
  }

  private Targets() {}

  static List<String> names() {
    return List.copyOf(ALL.keySet());
  }

  static Target named(String name) {
    assertThat(ALL).containsKey(name);
    return ALL.get(name).get();
  }
}
