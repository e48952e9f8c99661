package dev.tachline.core.window;

/** Why a part left its buffer. */
enum Release {
  /** Its window closed. */
  CLOSED,
  /** Its window had closed before, or lies too far ahead to wait for. */
  OFF_SCHEDULE,
  /** The buffer, or the part itself, outgrew its cap. */
  SPILLED
}
