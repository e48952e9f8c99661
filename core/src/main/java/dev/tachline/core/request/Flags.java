package dev.tachline.core.request;

/**
 * Reasons to trust a record less.
 *
 * @param incomplete it ended, but its start or some chunks never came
 * @param clockSkew arrival, chunks and finish are out of order, so it has no latency
 * @param estimated a token count is absent or the sender's estimate
 */
public record Flags(boolean incomplete, boolean clockSkew, boolean estimated) {}
