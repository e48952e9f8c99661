package dev.tachline.app.cli;

import org.jspecify.annotations.Nullable;

/** Ends a command with a message for the user, and no stack trace. */
public final class CommandFailure extends RuntimeException {
  /** The exit code when the work failed, or nothing in the input could be read. */
  public static final int FAILED = 1;

  /** The exit code for bad usage or configuration. */
  public static final int BAD_USAGE = 2;

  private static final long serialVersionUID = 1;

  private final int exitCode;

  public CommandFailure(int exitCode, String message) {
    this(exitCode, message, null);
  }

  public CommandFailure(int exitCode, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }
}
