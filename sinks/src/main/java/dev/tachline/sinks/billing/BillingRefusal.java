package dev.tachline.sinks.billing;

/** What was asked for makes sense, but cannot be done as things stand. The message says why. */
public final class BillingRefusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  BillingRefusal(String message) {
    super(message);
  }
}
