package dev.tachline.app.check;

import dev.tachline.app.serve.Plan;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.schemas.wire.RecordSchema;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Whether the registry answers, and has or would take each of Tachline's schemas. */
final class RegistryCheck {
  private RegistryCheck() {}

  static void run(Plan plan, URI url, Duration timeout, Consumer<Finding> report) {
    Map<String, String> settings = new HashMap<>(plan.configuration().registry());
    String millis = String.valueOf(timeout.toMillis());
    Map.of("max.retries", "0", "http.connect.timeout.ms", millis, "http.read.timeout.ms", millis)
        .forEach(
            (name, value) -> {
              settings.remove("schema.registry." + name);
              settings.put(name, value);
            });
    HttpSchemaRegistry registry;
    try {
      registry = HttpSchemaRegistry.create(url, settings);
    } catch (IllegalArgumentException | UncheckedIOException e) {
      report.accept(Finding.invalid(String.valueOf(e.getMessage())));
      return;
    }
    int registered = 0;
    for (RecordSchema schema : RecordSchema.values()) {
      try {
        registered +=
            registry.isRegistered(schema.subject(plan.topics()), schema.parse().toString()) ? 1 : 0;
      } catch (SchemaRefusedException e) {
        report.accept(
            Finding.failed(
                e.getMessage() + " Use another kafka.topic_prefix, or delete that subject."));
      } catch (RegistryUnavailableException e) {
        report.accept(
            Finding.failed(
                e.getMessage()
                    + " Its address is --registry, and its settings are under registry."));
        return;
      }
    }
    int all = RecordSchema.values().length;
    report.accept(
        Finding.ok(
            "It answers, and has %d of the %d schemas.%s"
                .formatted(
                    registered,
                    all,
                    registered < all ? " A start registers the others, if it may." : "")));
  }
}
