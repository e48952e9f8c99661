package dev.tachline.core.event;

/** What became of the events read. Every event is in exactly one of the three counts. */
public record Tally(long accepted, long duplicate, long rejected) {
  public static final Tally ZERO = new Tally(0, 0, 0);

  public long read() {
    return accepted + duplicate + rejected;
  }

  public Tally plus(Tally other) {
    return new Tally(
        accepted + other.accepted, duplicate + other.duplicate, rejected + other.rejected);
  }
}
