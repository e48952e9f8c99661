package dev.tachline.app.cli;

import dev.tachline.config.ClientCheck.Client;
import dev.tachline.config.ConfigException;
import dev.tachline.config.ConfigFile;
import dev.tachline.config.Configuration;
import dev.tachline.config.Spelling;
import dev.tachline.schemas.registry.ClientSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --config} option, as a mixin. */
public final class ConfigOption {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML file of SLOs, prices and other settings.")
  private @Nullable Path file;

  private @Nullable ConfigFile loaded;

  /**
   * The file's settings, or the defaults without the option.
   *
   * @throws CommandFailure with every fault in the file
   */
  public Configuration load() {
    if (file == null) {
      return Configuration.DEFAULT;
    }
    try {
      loaded = new ConfigFile(file, System.getenv(), ConfigOption::clientFaults);
      return loaded.load();
    } catch (ConfigException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.join("\n", e.faults()), e);
    }
  }

  /** What {@link #load} read, to be watched from there. Null without the option. */
  public @Nullable ConfigFile loaded() {
    return loaded;
  }

  private static Map<String, String> clientFaults(
      Client client, Set<String> names, Map<String, String> values) {
    return client == Client.REGISTRY
        ? ClientSettings.faults(names, values, Spelling::nearest)
        : new KafkaDefinitions(client == Client.STREAMS).faults(names, values);
  }
}
