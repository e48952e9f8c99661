package dev.tachline.bench.rig;

/** A run that cannot go on, or whose results are wrong. Its message is all that the user sees. */
public final class BenchFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BenchFailure(String message) {
    super(message);
  }

  public BenchFailure(String message, Throwable cause) {
    super(message + " (" + cause + ")", cause);
  }
}
