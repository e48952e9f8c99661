package dev.tachline.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Says in one line why something failed. */
public final class Causes {
  private static final int MAX_DEPTH = 20;

  private Causes() {}

  public static Throwable unwrap(Throwable fault) {
    boolean isWrapper = fault instanceof CompletionException || fault instanceof ExecutionException;
    return isWrapper && fault.getCause() != null ? unwrap(fault.getCause()) : fault;
  }

  /** Tachline's own exceptions explain themselves. For a library's, the root cause is added. */
  public static String describe(Throwable wrapped) {
    Throwable fault = unwrap(wrapped);
    List<String> messages = new ArrayList<>();
    for (Throwable cause = fault;
        cause != null && messages.size() < MAX_DEPTH;
        cause = cause.getCause()) {
      String message = cause.getMessage() == null ? cause.toString() : cause.getMessage();
      messages.add(message.strip().replaceAll("\\s*\\R\\s*", " "));
      if (cause.getClass().getName().startsWith("dev.tachline.")) {
        return messages.get(messages.size() - 1);
      }
      if (isFromJaasParser(cause)) {
        // Its message quotes the word that it stopped at, which may be the password.
        return "sasl.jaas.config cannot be read. Check its quotes and its final semicolon.";
      }
    }
    String first = messages.get(0);
    String root = messages.get(messages.size() - 1);
    return first.contains(root) ? first : first + ": " + root;
  }

  private static boolean isFromJaasParser(Throwable fault) {
    StackTraceElement[] frames = fault.getStackTrace();
    return frames.length > 0 && frames[0].getClassName().endsWith(".JaasConfig");
  }
}
