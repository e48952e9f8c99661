package dev.tachline.app.demo;

import static java.util.Objects.requireNonNull;

import dev.tachline.config.ConfigLoader;
import dev.tachline.config.Configuration;
import dev.tachline.config.ScenarioLoader;
import dev.tachline.core.scenario.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** The demo's two YAML files, which are read just as a user's own would be. */
final class DemoFiles {
  private DemoFiles() {}

  static Configuration configuration() throws IOException {
    return load("tachline.yaml", file -> ConfigLoader.load(file, Map.of()));
  }

  static Scenario fleet() throws IOException {
    return load("fleet.yaml", file -> ScenarioLoader.load(file, Map.of()));
  }

  private static <T> T load(String name, Function<Path, T> loader) throws IOException {
    Path copy = Files.createTempFile("tachline-demo-", name);
    try (InputStream in = requireNonNull(DemoFiles.class.getResourceAsStream(name), name)) {
      Files.write(copy, in.readAllBytes());
      return loader.apply(copy);
    } finally {
      Files.delete(copy);
    }
  }
}
