package dev.tachline.app.alerts;

import dev.tachline.config.ConfigLoader;
import dev.tachline.config.Configuration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Reads a test's configuration as a user would write it. */
public final class Configured {
  private Configured() {}

  public static Configuration from(String yaml) {
    try {
      Path file = Files.writeString(Files.createTempFile("alerts", ".yaml"), yaml);
      try {
        return ConfigLoader.load(file, Map.of());
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Rig rig(String yaml) {
    Configuration config = from(yaml);
    return new Rig(config.policy(), config.alerts().rules());
  }
}
