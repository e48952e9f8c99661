package dev.tachline.core.routing;

import org.jspecify.annotations.Nullable;

/**
 * How one model on one node is doing now. What is unknown is null.
 *
 * @param node null for the requests that name none
 * @param ttftSamples first chunks in the last minute, and the overdue requests that stand for some
 * @param ttftAverageMicros a moving average, in which a sample's weight halves every 10 seconds
 * @param goodput over the last minute, with overdue requests counted as bad
 * @param overdue open requests that are past their TTFT or ITL target
 * @param stalled it has overdue requests and has produced nothing since they were due
 */
public record Signal(
    String model,
    @Nullable String node,
    long ttftSamples,
    @Nullable Double ttftAverageMicros,
    @Nullable Double ttftP95Micros,
    long eligible,
    @Nullable Double goodput,
    long open,
    long overdue,
    boolean stalled,
    long lastEventMicros) {}
