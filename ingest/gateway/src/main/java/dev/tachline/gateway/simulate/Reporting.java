package dev.tachline.gateway.simulate;

/**
 * What the simulated nodes tell of their requests. It changes no latency.
 *
 * @param stages whether they report stage timings
 */
public record Reporting(Shape shape, boolean stages) {
  public static final Reporting DEFAULT = new Reporting(Shape.BATCHED, true);

  /** How a request is cut into events. */
  public enum Shape {
    /** Up to 32 chunks an event, sent at least once a second. */
    BATCHED,
    PER_TOKEN,
    /** One event, when the request is over. */
    WHOLE
  }
}
