package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Loads text as a configuration file. */
abstract class ConfigFixture {
  @TempDir Path dir;
  final Map<String, String> environment = new HashMap<>();

  Configuration load(String yaml) {
    return load(yaml.getBytes(UTF_8));
  }

  Configuration load(byte[] bytes) {
    try {
      return ConfigLoader.load(Files.write(dir.resolve("t.yaml"), bytes), environment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> faults(String yaml) {
    return faults(yaml.getBytes(UTF_8));
  }

  /** Without the folder's name. */
  List<String> faults(byte[] bytes) {
    ConfigException thrown = catchThrowableOfType(ConfigException.class, () -> load(bytes));
    assertThat(thrown).as("a fault").isNotNull();
    return thrown.faults().stream()
        .map(fault -> fault.substring(dir.toString().length() + 1))
        .toList();
  }

  String onlyFault(String yaml) {
    List<String> faults = faults(yaml);
    assertThat(faults).hasSize(1);
    return faults.get(0);
  }
}
