package dev.tachline.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The environment, and the text of any file under the name {@code file:PATH}. It holds what it has
 * been asked for, so a copy of it gives the same answers later or on another machine.
 */
public final class References extends AbstractMap<String, String> {
  static final String FILE = "file:";
  private static final int MAX_FILE_BYTES = 1 << 20;

  private final Path owner;
  private final Map<String, String> environment;
  private final Map<String, Optional<String>> asked = new HashMap<>();

  /** A relative path starts at the folder of {@code owner}. */
  public References(Path owner, Map<String, String> environment) {
    this.owner = owner;
    this.environment = environment;
  }

  @Override
  public @Nullable String get(Object name) {
    return asked.computeIfAbsent(name.toString(), this::find).orElse(null);
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    Map<String, String> found = new HashMap<>();
    asked.forEach((name, value) -> value.ifPresent(text -> found.put(name, text)));
    return found.entrySet();
  }

  /** The same questions, asked again now. */
  References afresh() {
    References fresh = new References(owner, environment);
    asked.keySet().forEach(name -> fresh.asked.put(name, find(name)));
    return fresh;
  }

  private Optional<String> find(String name) {
    return name.startsWith(FILE)
        ? textOf(name.substring(FILE.length()))
        : Optional.ofNullable(environment.get(name));
  }

  private Optional<String> textOf(String path) {
    try {
      Path file = owner.resolveSibling(path);
      // Opening a pipe would wait for a writer.
      return Files.isRegularFile(file) && Files.size(file) <= MAX_FILE_BYTES
          ? Optional.of(Files.readString(file).replaceFirst("^\\x{FEFF}", "").stripTrailing())
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The values are secrets. */
  @Override
  public String toString() {
    return "References" + asked.keySet();
  }
}
