package dev.tachline.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells whether a person is reading what this process writes. */
public final class Terminal {
  private Terminal() {}

  static boolean showsOutput() {
    return isBehind(1);
  }

  public static boolean showsErrors() {
    return isBehind(2);
  }

  /** {@code System.console()} judges by input and output together, so it is only the fallback. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static boolean isBehind(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.matches("/dev/(pts/|tty).*");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }
}
