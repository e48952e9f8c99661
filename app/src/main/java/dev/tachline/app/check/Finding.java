package dev.tachline.app.check;

import dev.tachline.app.cli.CommandFailure;
import java.util.Locale;

/** One thing that a check found. Unless all is well, the message gives the cause and the remedy. */
record Finding(Result result, String message) {
  /** From best to worst. */
  enum Result {
    OK,
    /** A start would go ahead. */
    WARNING,
    FAILED,
    /** Failed, and the fault is in the configuration or the options. */
    INVALID;

    String key() {
      return this == INVALID ? "failed" : name().toLowerCase(Locale.ROOT);
    }
  }

  static Finding ok(String message) {
    return new Finding(Result.OK, message);
  }

  static Finding warning(String message) {
    return new Finding(Result.WARNING, message);
  }

  static Finding failed(String message) {
    return new Finding(Result.FAILED, message);
  }

  static Finding invalid(String message) {
    return new Finding(Result.INVALID, message);
  }

  static Finding of(CommandFailure failure) {
    String message = String.valueOf(failure.getMessage());
    return failure.exitCode() == CommandFailure.BAD_USAGE ? invalid(message) : failed(message);
  }
}
