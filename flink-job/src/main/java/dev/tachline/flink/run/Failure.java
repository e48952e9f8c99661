package dev.tachline.flink.run;

import dev.tachline.flink.plan.RefusedException;
import java.util.Optional;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;

/** Ends the command with a message for the user, and no stack trace. */
final class Failure extends RuntimeException {
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;

  private static final long serialVersionUID = 1;

  private final int exitCode;

  Failure(int exitCode, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
  }

  static void requireUsage(boolean holds, String otherwise) {
    if (!holds) {
      throw new Failure(BAD_USAGE, otherwise, null);
    }
  }

  /** Flink wraps a task's fault in several of its own, which say nothing that the user needs. */
  static Failure ofJob(Throwable fault) {
    return new Failure(
        FAILED, refusal(fault).orElseGet(() -> "The job failed: " + rootMessage(fault)), fault);
  }

  /** Why the job would not start from its state, if that is what ended it. */
  static Optional<String> refusal(Throwable fault) {
    return ExceptionUtils.findSerializedThrowable(
            fault, RefusedException.class, Failure.class.getClassLoader())
        .map(Throwable::getMessage);
  }

  static String rootMessage(Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root.getMessage() == null || root instanceof SerializedThrowable
        ? root.toString()
        : root.getMessage();
  }

  int exitCode() {
    return exitCode;
  }
}
