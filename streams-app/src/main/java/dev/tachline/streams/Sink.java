package dev.tachline.streams;

/** The topology's ways out. */
enum Sink {
  REROUTED,
  PARTIALS,
  REPORTS,
  ALERTS,
  REQUESTS,
  LATE_STAGES,
  WINDOWS,
  USAGE,
  DEAD_LETTERS,
  PROGRESS
}
