package dev.tachline.flink.settings;

import dev.tachline.config.ClientCheck;
import dev.tachline.config.ConfigLoader;
import dev.tachline.config.Configuration;
import dev.tachline.config.References;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * A configuration file that travels inside the job, so that task managers need neither the file nor
 * its environment variables. Flink shows no field of an operator, which keeps secrets out of sight.
 */
public final class ShippedConfig implements Serializable {
  /** As with no file. */
  public static final ShippedConfig DEFAULT = new ShippedConfig("", new byte[0], Map.of());

  private static final long serialVersionUID = 1;

  private final String name;
  private final byte[] contents;
  private final HashMap<String, String> variables;

  private ShippedConfig(String name, byte[] contents, Map<String, String> variables) {
    this.name = name;
    this.contents = contents;
    this.variables = new HashMap<>(variables);
  }

  /**
   * Reads and checks {@code file}. Of {@code environment} it keeps only what the file refers to.
   *
   * @throws dev.tachline.config.ConfigException with every fault in the file
   */
  public static ShippedConfig read(Path file, Map<String, String> environment, ClientCheck check) {
    byte[] contents = ConfigLoader.bytesOf(file);
    References references = new References(file, environment);
    ConfigLoader.parse(file.toString(), contents, references, check);
    return new ShippedConfig(file.toString(), contents, references);
  }

  /** Parses the file anew, so keep the result. */
  public Configuration load() {
    return ConfigLoader.parse(name, contents, variables, ClientCheck.NONE);
  }

  @Override
  public String toString() {
    return "ShippedConfig[" + name + "]";
  }
}
