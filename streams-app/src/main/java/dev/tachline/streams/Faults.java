package dev.tachline.streams;

import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.streams.errors.MissingSourceTopicException;

/** Tells trouble that passes from trouble that needs a person. */
final class Faults {
  private Faults() {}

  static Throwable rootOf(Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root;
  }

  /** Whether a new thread, starting again from the last commit, may get past this. */
  static boolean mayPass(Throwable fault) {
    Throwable root = rootOf(fault);
    if (root instanceof AuthenticationException
        || root instanceof AuthorizationException
        || root instanceof RecordTooLargeException
        || root instanceof MissingSourceTopicException) {
      return false;
    }
    return root instanceof KafkaException
        || root instanceof TimeoutException
        || isClientOutOfStep(root);
  }

  /** After a timeout, a Kafka client can refuse its next call until it is made anew. */
  private static boolean isClientOutOfStep(Throwable root) {
    StackTraceElement[] stack = root.getStackTrace();
    return root instanceof IllegalStateException
        && stack.length > 0
        && stack[0].getClassName().startsWith("org.apache.kafka.clients.");
  }
}
