package dev.tachline.core.assembly;

/** What became of a valid event. */
public enum Disposition {
  ACCEPTED,
  /** It added nothing. */
  DUPLICATE,
  /** It is a missing piece of a request that was already closed as incomplete. */
  TOO_LATE
}
