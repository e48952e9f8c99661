package dev.tachline.emitter;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A spool's folder, held against other emitters.
 *
 * @param found the segments that an earlier run left, oldest first
 */
record SpoolFolder(Path path, FileChannel lock, List<Segment> found) {
  private static final Logger LOG = LoggerFactory.getLogger(Emitter.class);
  private static final String TAKEN = "another emitter has it. Give each its own folder.";

  /** On POSIX, closing a second channel to the lock file would release this process's lock. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  static SpoolFolder claim(Path given) throws IOException {
    try {
      if (!Files.isDirectory(given)) {
        Files.createDirectories(given);
      }
      return lock(given.toRealPath());
    } catch (FileSystemException e) {
      throw new IOException(e + ". Give a folder that this user may write to.", e);
    }
  }

  void release() {
    try {
      lock.close();
    } catch (IOException e) {
      LOG.warn("Cannot unlock the spool {}: {}", path, e.toString());
    }
    HELD.remove(path);
  }

  private static SpoolFolder lock(Path path) throws IOException {
    if (!HELD.add(path)) {
      throw new IOException(TAKEN);
    }
    FileChannel lock = null;
    try {
      lock = FileChannel.open(path.resolve("lock"), CREATE, WRITE);
      if (lock.tryLock() == null) {
        throw new IOException(TAKEN);
      }
      return new SpoolFolder(path, lock, segments(path));
    } catch (IOException e) {
      HELD.remove(path);
      if (lock != null) {
        lock.close();
      }
      throw e;
    }
  }

  private static List<Segment> segments(Path path) throws IOException {
    Set<Long> numbers = new TreeSet<>();
    int foreign = 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(path, "v[0-9]*-*")) {
      for (Path file : files) {
        Matcher name = Segment.NAME.matcher(file.getFileName().toString());
        if (name.matches()) {
          numbers.add(Long.parseLong(name.group(1)));
        } else {
          foreign++;
        }
      }
    }
    if (foreign > 0) {
      LOG.warn("{} files in {} are in another version's format, and stay unsent.", foreign, path);
    }
    return numbers.stream().map(number -> new Segment(path, number)).toList();
  }
}
