package dev.tachline.gateway.publish;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Kafka did not take everything. Some records may have arrived, and sending them again is safe. */
public final class PublishException extends IOException {
  private static final long serialVersionUID = 1;

  PublishException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
