package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A registry of Avro schemas inside this process. As in Confluent's, a schema has one id under all
 * subjects, and a new version must be backward compatible unless the subject says otherwise.
 * Nothing is ever deleted, so an id never changes its meaning.
 */
public final class LocalSchemaRegistry implements SchemaRegistry {
  /** The whole registry is on the heap and rewritten on each change. */
  private static final int MAX_CHARACTERS = 32 << 20;

  private static final int MAX_SUBJECTS = 10_000;

  private final @Nullable Path file;
  private volatile RegistryState state;

  /** One version of a subject. The first is number 1. */
  public record Version(String subject, int version, int id, String schema) {
    public UUID guid() {
      return guidOf(schema);
    }
  }

  private LocalSchemaRegistry(@Nullable Path file, RegistryState state) {
    this.file = file;
    this.state = state;
  }

  public static LocalSchemaRegistry inMemory() {
    return new LocalSchemaRegistry(null, RegistryState.EMPTY);
  }

  /**
   * Opens the registry kept in {@code folder}, which is created if need be.
   *
   * @throws UncheckedIOException if its file is unreadable, damaged or in a newer format
   */
  public static LocalSchemaRegistry open(Path folder) {
    Path file = folder.resolve("schemas.json");
    try {
      Files.createDirectories(folder);
      return new LocalSchemaRegistry(
          file, Files.exists(file) ? RegistryState.read(file) : RegistryState.EMPTY);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot open the schema registry: " + e.getMessage(), e);
    }
  }

  @Override
  public synchronized int register(String subject, String schema) {
    Optional<Version> known = lookUp(subject, schema);
    if (known.isPresent()) {
      return known.get().id();
    }
    List<String> conflicts = conflicts(subject, schema, versions(subject));
    if (!conflicts.isEmpty()) {
      throw new SchemaRefusedException(
          true,
          "The schema is incompatible with subject "
              + subject
              + " ("
              + compatibility(subject)
              + "): "
              + String.join("; ", conflicts));
    }
    String text = parse(schema).toString();
    save(state.withVersion(subject, text));
    return state.schemas().indexOf(text) + 1;
  }

  @Override
  public Optional<SchemaText> findById(int id) {
    List<String> schemas = state.schemas();
    return id < 1 || id > schemas.size()
        ? Optional.empty()
        : Optional.of(SchemaText.avro(schemas.get(id - 1)));
  }

  @Override
  public Optional<SchemaText> findByGuid(UUID guid) {
    return state.schemas().stream()
        .filter(text -> guidOf(text).equals(guid))
        .findFirst()
        .map(SchemaText::avro);
  }

  public List<String> subjects() {
    return state.subjects().keySet().stream().sorted().toList();
  }

  /** Oldest first. Empty when there is no such subject. */
  public List<Version> versions(String subject) {
    RegistryState now = state;
    List<Version> versions = new ArrayList<>();
    for (int id : now.ids(subject)) {
      versions.add(new Version(subject, versions.size() + 1, id, now.schemas().get(id - 1)));
    }
    return versions;
  }

  /** The version that holds this schema, however it is laid out as text. */
  public Optional<Version> lookUp(String subject, String schema) {
    String text = parse(schema).toString();
    return versions(subject).stream().filter(version -> version.schema().equals(text)).findFirst();
  }

  /** Why the subject's level would not let {@code schema} follow {@code earlier}. */
  public List<String> conflicts(String subject, String schema, List<Version> earlier) {
    return compatibility(subject)
        .conflicts(
            parse(schema), earlier.stream().map(version -> parse(version.schema())).toList());
  }

  /** The level in force for a subject, or the default level for null. */
  public Compatibility compatibility(@Nullable String subject) {
    RegistryState now = state;
    return subject == null ? now.level() : now.levels().getOrDefault(subject, now.level());
  }

  public synchronized void setCompatibility(@Nullable String subject, Compatibility level) {
    save(state.withLevel(subject, level));
  }

  private void save(RegistryState next) {
    if (next.subjects().size() + next.levels().size() > MAX_SUBJECTS
        || next.schemas().stream().mapToLong(String::length).sum() > MAX_CHARACTERS) {
      throw new SchemaRefusedException(
          false,
          "The embedded registry is full: it holds up to 10,000 subjects and 32 MiB of schemas.");
    }
    if (file != null) {
      try {
        next.write(file);
      } catch (IOException e) {
        throw new RegistryUnavailableException("Cannot write " + file + ": " + e, e);
      }
    }
    state = next;
  }

  private static UUID guidOf(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
  }

  private static Schema parse(String text) {
    try {
      return new Schema.Parser().parse(text);
    } catch (RuntimeException e) {
      // Avro reports some faults, such as an undefined name, with exceptions that are not its own.
      throw new SchemaRefusedException(false, "The schema is not valid Avro: " + e.getMessage());
    }
  }
}
