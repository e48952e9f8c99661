package dev.tachline.config;

import dev.tachline.core.billing.BillingSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    BillingSettings billing = BillingSection.read(root.get("billing"));
    Configuration configuration =
        new Configuration(
            PolicySections.read(root),
            billing,
            OtlpSection.read(root.get("otlp")),
            RetentionSection.read(root.get("retention")),
            PrometheusSettings.read(root.get("prometheus")),
            ProxySection.read(root.get("proxy")),
            AlertsSection.read(root.get("alerts"), billing.timeZone()),
            KafkaSection.read(root.get("kafka"), check),
            ClientSettings.read(root.get("registry"), ClientCheck.Client.REGISTRY, check),
            BrokerSettings.read(root.get("broker")),
            AuthSection.read(root.get("auth")));
    faults.throwIfAny();
    return configuration;
  }
}
