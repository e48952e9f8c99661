package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** The folder that holds all of one process's state. One process at a time has it. */
public final class DataFolder implements AutoCloseable {
  private static final int FORMAT = 1;
  private static final String FORMAT_FILE = "tachline.format";
  private static final String LOCK_FILE = "tachline.lock";
  private static final String BROKER = "kafka";
  private static final String REGISTRY = "registry";
  private static final String STREAMS = "streams";
  public static final String DATABASE = "tachline.duckdb";
  private static final String LOG = "diagnostics.log";

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /**
   * Makes the folder if need be, and locks it until {@link #close} or the end of the process.
   *
   * @throws CommandFailure if it cannot be used
   */
  static DataFolder open(Path folder) {
    try {
      create(folder);
      Path path = folder.toRealPath();
      requireUsable(path);
      FileChannel lock = FileChannel.open(path.resolve(LOCK_FILE), CREATE, WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw refusal(
            path, "is locked by another Tachline. Stop that one or pass another --data-dir.");
      }
      if (!Files.exists(path.resolve(FORMAT_FILE))) {
        Path draft = path.resolve(FORMAT_FILE + ".new");
        Files.writeString(draft, FORMAT + "\n", CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
        Files.move(draft, path.resolve(FORMAT_FILE), StandardCopyOption.ATOMIC_MOVE);
      }
      return new DataFolder(path, lock);
    } catch (AccessDeniedException e) {
      throw refusal(folder, "cannot be used: no permission for " + e.getFile() + ".");
    } catch (IOException e) {
      throw refusal(folder, "cannot be used: " + e.getMessage());
    }
  }

  /**
   * Fails as {@link #open} would, but for the lock, and changes nothing.
   *
   * @throws CommandFailure if it could not be used
   */
  public static void inspect(Path folder) {
    Path nearest = folder.toAbsolutePath();
    while (!Files.exists(nearest, LinkOption.NOFOLLOW_LINKS) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
      throw refusal(
          folder,
          "cannot be used: "
              + nearest
              + " is not a folder that this user can write to. Pass another --data-dir.");
    }
    try {
      requireUsable(folder);
    } catch (IOException e) {
      throw refusal(folder, "cannot be used: " + e.getMessage());
    }
    DemoFolder.requireOther(folder);
  }

  Path path() {
    return path;
  }

  Path broker() {
    return path.resolve(BROKER);
  }

  Path registry() {
    return path.resolve(REGISTRY);
  }

  Path streams() {
    return path.resolve(STREAMS);
  }

  Path database() {
    return path.resolve(DATABASE);
  }

  Path log() {
    return path.resolve(LOG);
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void create(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return;
    }
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw refusal(folder, "is not a folder. Pass another --data-dir.");
    }
    Files.createDirectories(folder);
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // Dead letters hold whatever was sent.
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
  }

  /** Other people's files may stay, as long as none has a name that Tachline would write to. */
  private static void requireUsable(Path path) throws IOException {
    Path formatFile = path.resolve(FORMAT_FILE);
    for (String name : List.of(BROKER, REGISTRY, STREAMS, DATABASE, LOG)) {
      if (Files.exists(path.resolve(name), LinkOption.NOFOLLOW_LINKS)
          && !Files.exists(formatFile)) {
        throw refusal(
            path,
            "holds \"%s\" but no %s, so it is not Tachline's. Pass another --data-dir."
                .formatted(name, FORMAT_FILE));
      }
    }
    if (!Files.exists(formatFile)) {
      return;
    }
    String format = Files.readString(formatFile, ISO_8859_1).strip();
    if (!format.matches("[1-9]\\d{0,8}")) {
      throw refusal(path, "has a damaged " + FORMAT_FILE + ", which should hold a whole number.");
    }
    if (Integer.parseInt(format) > FORMAT) {
      throw refusal(
          path,
          "is in format %s, and this Tachline reads format %d. Upgrade, or pass another --data-dir."
              .formatted(format, FORMAT));
    }
  }

  private static CommandFailure refusal(Path folder, String problem) {
    return new CommandFailure(FAILED, "The data folder " + folder + " " + problem);
  }
}
