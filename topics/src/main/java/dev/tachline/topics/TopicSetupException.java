package dev.tachline.topics;

import org.jspecify.annotations.Nullable;

/** The topics cannot be created, or are set up in a way that would break a guarantee. */
public final class TopicSetupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TopicSetupException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
