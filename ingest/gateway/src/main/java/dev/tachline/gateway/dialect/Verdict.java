package dev.tachline.gateway.dialect;

import dev.tachline.core.event.Status;
import org.jspecify.annotations.Nullable;

/** How a request went. */
record Verdict(Status status, @Nullable String errorType) {
  static final String CUT_SHORT = "stream_cut";
  static final String BOMB = "compression_bomb";

  /** A whole reply with no JSON in it, such as a gateway's sign-in page. */
  static final Verdict NO_ANSWER = new Verdict(Status.ERROR, "no_answer");

  private static final Verdict OK = new Verdict(Status.OK, null);

  /** For a status outside 2xx. A redirect generates nothing, and is no fault of the server's. */
  static Verdict ofRefusal(int httpStatus, @Nullable String errorType) {
    Status status =
        httpStatus == 429
            ? Status.THROTTLED
            : httpStatus < 500 && httpStatus != 408 ? Status.INVALID : Status.ERROR;
    return new Verdict(status, errorType == null ? "http_" + httpStatus : errorType);
  }

  /**
   * For a reply that began well.
   *
   * @param looksWhole nothing but the lack of a last frame could show that it was cut short
   */
  static Verdict of(Answer answer, Ending ending, boolean looksWhole) {
    if (answer.status != null) {
      return new Verdict(answer.status, answer.errorType);
    }
    // Clients hang up on the last frame, or even on the finish reason, with the whole answer.
    if (answer.ended && answer.streamed) {
      return OK;
    }
    boolean isAnswered = answer.streamed && answer.isAnswered();
    return switch (ending) {
      case WHOLE -> isAnswered || looksWhole ? OK : new Verdict(Status.ERROR, CUT_SHORT);
      case CALLER_LEFT -> isAnswered || answer.ended ? OK : new Verdict(Status.CANCELLED, null);
      case UPSTREAM_BROKE -> new Verdict(Status.ERROR, CUT_SHORT);
      case PROXY_STOPPED -> new Verdict(Status.ERROR, "proxy_stopped");
    };
  }
}
