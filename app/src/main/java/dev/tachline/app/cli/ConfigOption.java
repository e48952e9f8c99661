package dev.tachline.app.cli;

import dev.tachline.config.ClientCheck.Client;
import dev.tachline.config.ConfigException;
import dev.tachline.config.ConfigLoader;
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
      return ConfigLoader.load(file, System.getenv(), ConfigOption::clientFaults);
    } catch (ConfigException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.join("\n", e.faults()), e);
    }
  }

  private static Map<String, String> clientFaults(
      Client client, Set<String> names, Map<String, String> values) {
    return client == Client.REGISTRY
        ? ClientSettings.faults(names, values, Spelling::nearest)
        : new KafkaDefinitions(client == Client.STREAMS).faults(names, values);
  }
}
