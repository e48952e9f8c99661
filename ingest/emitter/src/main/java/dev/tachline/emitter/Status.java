package dev.tachline.emitter;

/** How a request ended. */
public enum Status {
  /** The whole answer was given. */
  OK,
  /** The server failed, before or during the answer. */
  ERROR,
  /** The caller left. */
  CANCELLED,
  /** Refused for load or quota, as with HTTP 429. */
  THROTTLED,
  /** Refused through the caller's fault, as with any other 4xx but 408. */
  INVALID;

  /** The status that an HTTP status code stands for. */
  public static Status ofHttp(int code) {
    if (code == 429) {
      return THROTTLED;
    }
    if (code == 408 || code >= 500) {
      return ERROR;
    }
    return code >= 400 ? INVALID : OK;
  }
}
