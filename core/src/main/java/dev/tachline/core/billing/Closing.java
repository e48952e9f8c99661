package dev.tachline.core.billing;

import org.jspecify.annotations.Nullable;

/**
 * The closing of a month.
 *
 * @param id counts closings from 1, in the order they happened
 * @param tenant null when the month was closed for all, even those not yet seen
 * @param period as the time zone of the day had it
 * @param untilMicros where a final invoice stopped; null for a whole month
 * @param throughSequence the last request that had been stored
 */
public record Closing(
    long id,
    @Nullable String tenant,
    Period period,
    @Nullable Long untilMicros,
    long throughSequence) {}
