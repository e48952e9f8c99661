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
  INVALID
}
