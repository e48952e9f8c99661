package dev.tachline.core.policy;

/**
 * The policy in force. Its SLOs, price rules and billed statuses may change between two calls, and
 * nothing else may. Saved state holds verdicts and charges as they were, so it never asks again.
 */
@FunctionalInterface
public interface PolicySource {
  /** Ask once for each decision, so that one policy makes all of it. */
  Policy current();
}
