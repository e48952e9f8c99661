package dev.tachline.emitter;

/** Why an event was dropped. */
enum Loss {
  BUFFER_FULL("the buffer is full. Raise its size, or give the emitter a spool"),
  SPOOL_FULL("the spool is full. Raise its size"),
  DAMAGED("they cannot be read back"),
  CLOSED("the emitter was closed before they were sent");

  private final String explanation;

  Loss(String explanation) {
    this.explanation = explanation;
  }

  String explanation() {
    return explanation;
  }
}
