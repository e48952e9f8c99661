package dev.tachline.app.export;

import dev.tachline.app.route.Reply;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** Writes a file so that a failure leaves neither half of it, nor less than was there before. */
public final class WholeFile {
  private WholeFile() {}

  public static void write(Path file, Reply.Body body) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder. Name a file in it.");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      // A pipe or a device must not be replaced.
      writeInPlace(file, body);
      return;
    }
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    if (!Files.isDirectory(target.resolveSibling("."))) {
      throw new IOException("its folder does not exist.");
    }
    Path partial = target.resolveSibling(".tachline-" + ProcessHandle.current().pid() + ".partial");
    partial.toFile().deleteOnExit();
    try {
      writeInPlace(
          partial,
          out -> {
            copyPermissions(target, partial);
            body.writeTo(out);
          });
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** A file that was private stays so, from its first byte on. */
  private static void copyPermissions(Path old, Path partial) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(old, PosixFileAttributeView.class);
    if (view != null && Files.exists(old)) {
      try {
        Files.setPosixFilePermissions(partial, view.readAttributes().permissions());
      } catch (FileSystemException e) {
        // Some mounts, such as a Windows share, give all their files the same ones.
      }
    }
  }

  private static void writeInPlace(Path file, Reply.Body body) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      body.writeTo(out);
    }
  }
}
