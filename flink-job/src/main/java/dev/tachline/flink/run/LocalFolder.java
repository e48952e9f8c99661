package dev.tachline.flink.run;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.flink.util.FileUtils;

/** The part of the data folder that belongs to one output prefix. One process at a time has it. */
record LocalFolder(Path path, FileChannel lock) implements AutoCloseable {
  /**
   * Makes and locks the folder, and empties its scratch space.
   *
   * @throws Failure if it cannot be used
   */
  static LocalFolder open(Path dataDir, String prefix) {
    String subject = "The data folder " + dataDir.toAbsolutePath().normalize();
    // Flink reads its scratch folder's name as a list.
    Failure.requireUsage(
        !subject.matches(".*[,:].*"),
        subject + " has a comma or a colon, which Flink cannot use. Pass another --data-dir.");
    try {
      Path path = Files.createDirectories(dataDir.resolve("flink-" + prefix)).toRealPath();
      if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        // Scratch space holds the job, with its configuration file.
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      }
      LocalFolder folder =
          new LocalFolder(path, FileChannel.open(path.resolve("lock"), CREATE, WRITE));
      if (folder.lock.tryLock() == null) {
        folder.lock.close();
        throw new Failure(
            Failure.FAILED,
            subject
                + " is in use by another job on the prefix "
                + prefix
                + ". Stop that one first.",
            null);
      }
      FileUtils.deleteDirectory(folder.scratch().toFile());
      Files.createDirectory(folder.scratch());
      return folder;
    } catch (IOException e) {
      String problem =
          e instanceof FileAlreadyExistsException ? "it is not a folder" : e.toString();
      throw new Failure(
          Failure.FAILED,
          subject + " cannot be used: " + problem + ". Pass another --data-dir.",
          e);
    }
  }

  Path scratch() {
    return path.resolve("scratch");
  }

  Path checkpoints() {
    return path.resolve("checkpoints");
  }

  Path log() {
    return path.resolve("diagnostics.log");
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectoryQuietly(scratch().toFile());
    lock.close();
  }
}
