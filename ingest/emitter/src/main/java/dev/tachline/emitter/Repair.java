package dev.tachline.emitter;

/** The kinds of value that are changed or left out, so that the pipeline takes their event. */
enum Repair {
  TEXT,
  LABEL,
  STAGE,
  COUNT,
  TIME,
  CHUNKS,
  HTTP_STATUS
}
