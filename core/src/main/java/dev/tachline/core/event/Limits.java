package dev.tachline.core.event;

/** Bounds on one event, set well above real use, so that no event can exhaust memory. */
public final class Limits {
  /** Longest request id, name, label or other text, in UTF-8 bytes. */
  public static final int MAX_TEXT_BYTES = 256;

  /** Longest {@code error_type}, in UTF-8 bytes. */
  public static final int MAX_ERROR_BYTES = 4096;

  public static final int MAX_LABELS = 16;
  public static final int MAX_STAGES = 64;

  /** Most chunks in one answer. */
  public static final int MAX_CHUNKS = 4_000_000;

  /** Largest token count. Sums of such counts stay far inside a long. */
  public static final long MAX_TOKENS = 1_000_000_000_000L;

  /** Longest gap or duration: 366 days. */
  public static final long MAX_DURATION_MICROS = 366L * 24 * 3600 * 1_000_000;

  /** How far ahead of the pipeline's clock an event may be dated: an hour. */
  public static final long MAX_AHEAD_MICROS = 3600L * 1_000_000;

  /** The end of the year 9999, the last that RFC 3339 can spell. */
  public static final long MAX_TIME_MICROS = 253_402_300_799_999_999L;

  private Limits() {}
}
