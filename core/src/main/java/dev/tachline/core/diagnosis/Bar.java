package dev.tachline.core.diagnosis;

/**
 * What a measure must do to count as having risen: by enough to matter, and beyond chance.
 *
 * @param typicalFactor for its geometric mean
 * @param tailFactor how far beyond its old 95th percentile clearly more requests must be
 * @param floor added to every value, so that a rise between two trifles does not count
 * @param z the least significance, in standard errors
 */
record Bar(double typicalFactor, double tailFactor, double floor, double z) {
  /** For a sign that makes a finding alone: about one look in 4,000 passes by chance. */
  static final double SURE = 3.5;

  /** For a sign that comes from outside the engine, and so is free of a queue's moods. */
  static final double CLEAR = 3.2;

  /** For a sign that only backs up another, which is sure. */
  static final double LIKELY = 2.5;
}
