package dev.tachline.bench.faults;

import dev.tachline.bench.rig.BenchFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that can run out of space: a small file system, or else a limit on file sizes. */
final class Disk implements AutoCloseable {
  private final Path folder;
  private final boolean mounted;
  private boolean closed;

  private Disk(Path folder, boolean mounted) {
    this.folder = folder;
    this.mounted = mounted;
  }

  static Disk at(Path folder, boolean mayMount) {
    return new Disk(
        folder,
        mayMount
            && succeeds("mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", folder.toString()));
  }

  /** If not, being full stops every write of the process, in whichever folder. */
  boolean isMounted() {
    return mounted;
  }

  String method() {
    return mounted ? "a full tmpfs of 128 MiB" : "a file-size limit, as nothing was mounted";
  }

  Path folder() {
    return folder;
  }

  void fill(Node writer) throws IOException {
    if (!mounted) {
      limitFileSize(writer, "1");
      return;
    }
    try (OutputStream ballast = Files.newOutputStream(folder.resolve("ballast"))) {
      byte[] page = new byte[4096];
      while (true) {
        ballast.write(page);
      }
    } catch (IOException e) {
      // The writer may free a little at any moment.
      if (Files.size(folder.resolve("ballast")) == 0) {
        throw e;
      }
    }
  }

  void free(Node writer) throws IOException {
    if (mounted) {
      Files.delete(folder.resolve("ballast"));
    } else {
      limitFileSize(writer, "unlimited");
    }
  }

  @Override
  public synchronized void close() {
    if (mounted && !closed && !succeeds("umount", "-l", folder.toString())) {
      throw new BenchFailure("Could not unmount " + folder + ".");
    }
    closed = true;
  }

  private static void limitFileSize(Node writer, String bytes) {
    if (!succeeds("prlimit", "--pid=" + writer.child().process().pid(), "--fsize=" + bytes + ":")) {
      throw new BenchFailure(
          "A full disk needs the right to mount a tmpfs, or prlimit from util-linux. Leave it out with --only.");
    }
  }

  private static boolean succeeds(String... command) {
    try {
      ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
      builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
      return builder.start().onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
