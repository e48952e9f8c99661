package dev.tachline.app.analyze;

import dev.tachline.app.cli.Terminal;
import dev.tachline.app.logging.Printable;
import dev.tachline.gateway.read.UnreadableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Standard error while files are read: lines of text, and on a terminal a bar below them. */
final class Screen implements AutoCloseable {
  private static final int MAX_BAR_COLUMNS = 78;
  private static final int MIN_COLUMNS_FOR_ETA = 60;
  private static final int REDRAW_MILLIS = 200;
  private static final long MEGABYTE = 1_000_000;
  private static final long KILOBYTE = 1000;

  private final PrintWriter err;
  private final int barColumns;
  private @Nullable ProgressBar bar;
  private boolean barShowing;
  private boolean closed;

  private Screen(PrintWriter err, int barColumns) {
    this.err = err;
    this.barColumns = barColumns;
  }

  /** {@code totalBytes} is 0 where it is unknown. */
  static Screen open(PrintWriter err, long totalBytes) {
    boolean redraws = Terminal.showsErrors() && !"dumb".equals(System.getenv("TERM"));
    return open(err, totalBytes, redraws ? TerminalWidth.columns() : 0);
  }

  /** {@code terminalColumns} is 0 where there is no terminal. */
  static Screen open(PrintWriter err, long totalBytes, int terminalColumns) {
    // Some terminals wrap as soon as the last column is written.
    var screen = new Screen(err, Math.min(MAX_BAR_COLUMNS, terminalColumns - 1));
    if (screen.barColumns > 0) {
      boolean small = totalBytes > 0 && totalBytes < 10 * MEGABYTE;
      ProgressBarBuilder builder =
          new ProgressBarBuilder()
              .setTaskName("Reading")
              .setInitialMax(totalBytes > 0 ? totalBytes : -1)
              .setUnit(small ? " kB" : " MB", small ? KILOBYTE : MEGABYTE)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              // Otherwise a step made during a redraw is not shown until the next step.
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(screen::draw, screen.barColumns));
      screen.bar = (terminalColumns < MIN_COLUMNS_FOR_ETA ? builder.hideEta() : builder).build();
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
      err.print("\r" + line.substring(0, Math.min(line.length(), barColumns)));
      err.flush();
      barShowing = true;
    }
  }

  private void erase() {
    if (barShowing) {
      err.print("\r" + " ".repeat(barColumns) + "\r");
      err.flush();
      barShowing = false;
    }
  }
}
