package dev.tachline.config;

import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.event.Limits;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.nodes.Node;

/** Reads a configuration file. */
public final class ConfigLoader {
  private static final List<String> SECTIONS =
      List.of(
          "labels",
          "slos",
          "prices",
          "billing",
          "timeouts",
          "window",
          "retention",
          "prometheus",
          "otlp",
          "proxy",
          "alerts",
          "kafka",
          "registry",
          "broker",
          "auth");

  /** Top-level names that start with this are ignored: a place for YAML anchors. */
  private static final String EXTENSION_PREFIX = "x-";

  private ConfigLoader() {}

  /** Reads {@code file}, and leaves it to the clients to judge their own settings. */
  public static Configuration load(Path file, Map<String, String> environment) {
    return load(file, environment, ClientCheck.NONE);
  }

  /**
   * Reads {@code file}, taking {@code ${NAME}} from {@code environment}.
   *
   * @throws ConfigException with every fault found
   */
  public static Configuration load(Path file, Map<String, String> environment, ClientCheck check) {
    return parse(file.toString(), bytesOf(file), new References(file, environment), check);
  }

  /**
   * The file's contents, to {@link #parse} on another machine.
   *
   * @throws ConfigException if it cannot be read
   */
  public static byte[] bytesOf(Path file) {
    return YamlFile.bytes(file, new Faults(file.toString()));
  }

  /** As {@link #load}, for the contents of the file called {@code name}. */
  public static Configuration parse(
      String name, byte[] contents, Map<String, String> environment, ClientCheck check) {
    Faults faults = new Faults(name);
    Node document = YamlFile.parse(contents, faults).orElse(null);
    Section root =
        Section.open(new Setting(new Setting.Source(faults, environment), "", 1, document, false))
            .allowOnly(SECTIONS, key -> key.startsWith(EXTENSION_PREFIX));
    Policy policy =
        new Policy(
            labels(root.get("labels")),
            SloSection.read(root.get("slos")),
            PriceSection.read(root.get("prices")),
            timeouts(root.get("timeouts")),
            root.get("window").as(ConfigLoader::window).orElse(Policy.DEFAULT.window()));
    BillingSettings billing = BillingSection.read(root.get("billing"));
    Configuration configuration =
        new Configuration(
            policy,
            billing,
            OtlpSection.read(root.get("otlp")),
            RetentionSection.read(root.get("retention")),
            PrometheusSettings.read(root.get("prometheus")),
            ProxySection.read(root.get("proxy")),
            AlertsSection.read(root.get("alerts"), billing.timeZone()),
            KafkaSection.read(root.get("kafka"), check),
            ClientSettings.read(root.get("registry"), ClientCheck.Client.REGISTRY, check),
            Section.of(root.get("broker"), "fsync")
                .get("fsync")
                .as(Values::bool)
                .map(BrokerSettings::new)
                .orElse(BrokerSettings.DEFAULT),
            AuthSection.read(root.get("auth")));
    faults.throwIfAny();
    return configuration;
  }

  private static List<String> labels(Setting setting) {
    Set<String> labels = new LinkedHashSet<>();
    for (Setting item : setting.items()) {
      Optional<String> name = item.required("Give a label's name.").as(Values::name);
      if (name.isPresent() && !labels.add(name.get())) {
        item.reject("is listed twice.");
      }
    }
    if (labels.size() > Limits.MAX_LABELS) {
      setting.fault("has " + labels.size() + " names. The limit is " + Limits.MAX_LABELS + ".");
    }
    return List.copyOf(labels);
  }

  private static Timeouts timeouts(Setting setting) {
    Section section = Section.of(setting, "lost", "incomplete", "horizon");
    return new Timeouts(
        section.get("lost").as(ConfigLoader::timeout).orElse(Timeouts.DEFAULT.lost()),
        section.get("incomplete").as(ConfigLoader::timeout).orElse(Timeouts.DEFAULT.incomplete()),
        section.get("horizon").as(ConfigLoader::timeout).orElse(Timeouts.DEFAULT.horizon()));
  }

  private static Duration timeout(String text) {
    Duration timeout = Durations.parse(text);
    if (timeout.toSeconds() < 1) {
      throw new IllegalArgumentException("is under 1s, the tick of the pipeline's clock.");
    }
    return timeout;
  }

  private static Duration window(String text) {
    Duration window = Durations.parse(text);
    if (!Policy.isWindow(window)) {
      throw new IllegalArgumentException(
          "is not whole seconds that divide a minute. Use one such as 1s, 5s, 10s, 30s or 1m.");
    }
    return window;
  }
}
