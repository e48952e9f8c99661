package dev.tachline.app.reprocess;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.LoggerFactory;

/** Holds one prefix's local state and log until its run is over. One process at a time has it. */
final class WorkFolder implements AutoCloseable {
  static final String DEFAULT_DATA_DIR = "tachline-reprocess";

  private static final String LOCK_FILE = "lock";

  private final Path path;
  private final FileChannel lock;

  private WorkFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes and locks a folder inside {@code dataDir}, or throws a {@link CommandFailure}. */
  static WorkFolder open(Path dataDir, String prefix) {
    Path path = dataDir.resolve("reprocess-" + prefix).toAbsolutePath().normalize();
    try {
      if (Files.isDirectory(path) && !Files.exists(path.resolve(LOCK_FILE)) && !isEmpty(path)) {
        throw refusal(path, "holds files that are not Tachline's. Pass another --data-dir.");
      }
      Files.createDirectories(path);
      FileChannel lock = FileChannel.open(path.resolve(LOCK_FILE), CREATE, WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw refusal(path, "is in use by another run on this prefix. Wait for it, or stop it.");
      }
      return new WorkFolder(path, lock);
    } catch (IOException e) {
      throw refusal(path, "cannot be used (" + e + "). Pass another --data-dir.");
    }
  }

  /** Apart for each run, so that none takes up the state of one whose topics were deleted. */
  Path state(String runId) {
    return path.resolve("state-" + runId);
  }

  Path log() {
    return path.resolve("diagnostics.log");
  }

  /** Deletes the folder, and the default one around it if that is then empty. */
  void discard() {
    try {
      Utils.delete(path.toFile());
      Path dataDir = requireNonNull(path.getParent());
      if (dataDir.endsWith(DEFAULT_DATA_DIR) && isEmpty(dataDir)) {
        Files.delete(dataDir);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(WorkFolder.class).warn("Could not delete {}.", path, e);
    }
  }

  /** A run that was refused has nothing to keep. */
  @Override
  public void close() {
    try (lock) {
      if (Files.isDirectory(path) && holdsOnly(path, 1)) {
        discard();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isEmpty(Path folder) throws IOException {
    return holdsOnly(folder, 0);
  }

  private static boolean holdsOnly(Path folder, int entries) throws IOException {
    try (Stream<Path> found = Files.list(folder)) {
      return found.count() <= entries;
    }
  }

  private static CommandFailure refusal(Path path, String problem) {
    return new CommandFailure(CommandFailure.FAILED, "The folder " + path + " " + problem);
  }
}
