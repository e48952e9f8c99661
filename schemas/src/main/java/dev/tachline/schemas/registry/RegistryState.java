package dev.tachline.schemas.registry;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a local registry holds, and its file.
 *
 * @param schemas by id, which is one more than the position
 * @param subjects the schema id of each version, oldest first
 * @param levels the subjects that have a compatibility level of their own
 */
record RegistryState(
    List<String> schemas,
    Map<String, List<Integer>> subjects,
    Compatibility level,
    Map<String, Compatibility> levels) {
  static final RegistryState EMPTY =
      new RegistryState(List.of(), Map.of(), Compatibility.BACKWARD, Map.of());

  private static final int FORMAT = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  RegistryState {
    schemas = List.copyOf(schemas);
    subjects = Map.copyOf(subjects);
    levels = Map.copyOf(levels);
  }

  List<Integer> ids(String subject) {
    return subjects.getOrDefault(subject, List.of());
  }

  RegistryState withVersion(String subject, String schema) {
    List<String> all = new ArrayList<>(schemas);
    if (!all.contains(schema)) {
      all.add(schema);
    }
    List<Integer> ids = new ArrayList<>(ids(subject));
    ids.add(all.indexOf(schema) + 1);
    Map<String, List<Integer>> changed = new HashMap<>(subjects);
    changed.put(subject, List.copyOf(ids));
    return new RegistryState(all, changed, level, levels);
  }

  RegistryState withLevel(@Nullable String subject, Compatibility next) {
    if (subject == null) {
      return new RegistryState(schemas, subjects, next, levels);
    }
    Map<String, Compatibility> changed = new HashMap<>(levels);
    changed.put(subject, next);
    return new RegistryState(schemas, subjects, level, changed);
  }

  static RegistryState read(Path file) throws IOException {
    try {
      JsonNode root = JSON.readTree(file.toFile());
      if (root.path("format").asInt() > FORMAT) {
        throw new IOException(
            file
                + " is in format "
                + root.path("format")
                + ", and this version reads format "
                + FORMAT
                + ". Run the newer Tachline that wrote it.");
      }
      if (root.path("format").asInt() != FORMAT || !root.path("registry").isObject()) {
        throw new IOException(file + " is not a schema registry's file. Restore it from a backup.");
      }
      return JSON.treeToValue(root.path("registry"), RegistryState.class);
    } catch (JacksonException e) {
      throw new IOException(file + " is damaged. Restore it from a backup.", e);
    }
  }

  /** Records on Kafka outlive a power cut, so the id that they carry must too. */
  void write(Path file) throws IOException {
    ObjectNode root = JSON.createObjectNode().put("format", FORMAT).putPOJO("registry", this);
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.write(draft, JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(root));
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    // Windows cannot open a folder to sync it.
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent())) {
        folder.force(true);
      }
    }
  }
}
