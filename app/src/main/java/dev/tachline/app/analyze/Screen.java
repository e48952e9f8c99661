package dev.tachline.app.analyze;

import dev.tachline.app.logging.Printable;
import dev.tachline.gateway.read.UnreadableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Standard error while files are read: lines of text, and on a terminal a bar below them. */
final class Screen implements AutoCloseable {
  private static final int BAR_COLUMNS = 78;
  private static final int REDRAW_MILLIS = 200;
  private static final long MEGABYTE = 1_000_000;
  private static final long KILOBYTE = 1000;

  private final PrintWriter err;
  private @Nullable ProgressBar bar;
  private boolean barShowing;
  private boolean closed;

  private Screen(PrintWriter err) {
    this.err = err;
  }

  /** {@code totalBytes} is 0 where it is unknown. */
  static Screen open(PrintWriter err, long totalBytes) {
    return open(err, totalBytes, isTerminal());
  }

  static Screen open(PrintWriter err, long totalBytes, boolean terminal) {
    var screen = new Screen(err);
    if (terminal) {
      boolean small = totalBytes > 0 && totalBytes < 10 * MEGABYTE;
      screen.bar =
          new ProgressBarBuilder()
              .setTaskName("Reading")
              .setInitialMax(totalBytes > 0 ? totalBytes : -1)
              .setUnit(small ? " kB" : " MB", small ? KILOBYTE : MEGABYTE)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .setConsumer(new DelegatingProgressBarConsumer(screen::draw, BAR_COLUMNS))
              .build();
    }
    return screen;
  }

  /** Moves the bar as the stream is read, and tells a failed read from a failed sink. */
  InputStream track(InputStream source) {
    return new ProxyInputStream(source) {
      @Override
      protected void afterRead(int count) {
        if (bar != null && count > 0) {
          bar.stepBy(count);
        }
      }

      @Override
      protected void handleIOException(IOException fault) throws IOException {
        throw new UnreadableInputException("Reading it failed: " + fault.getMessage() + ".");
      }
    };
  }

  synchronized void println(String text) {
    erase();
    err.println(Printable.line(text));
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      erase();
    }
    if (bar != null) {
      bar.close();
    }
  }

  private synchronized void draw(String line) {
    if (!closed) {
      err.print("\r" + line);
      err.flush();
      barShowing = true;
    }
  }

  private void erase() {
    if (barShowing) {
      err.print("\r" + " ".repeat(BAR_COLUMNS) + "\r");
      err.flush();
      barShowing = false;
    }
  }

  /** {@code System.console()} judges by input and output, so it is only the fallback. */
  private static boolean isTerminal() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return hasConsole();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static boolean hasConsole() {
    return System.console() != null;
  }
}
