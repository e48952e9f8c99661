package dev.tachline.core.diagnosis;

import org.jspecify.annotations.Nullable;

/**
 * One cause of a change for the worse.
 *
 * @param metric what got worse: ttft, tpot, itl, ttst, e2e, error_rate or goodput
 * @param tenant the source, when it is one tenant
 * @param node the source, when it is one node
 * @param inferred the events do not time the cause itself
 */
public record Finding(
    Cause cause,
    String metric,
    String model,
    @Nullable String tenant,
    @Nullable String node,
    boolean inferred,
    String evidence) {}
