package dev.tachline.sinks.billing;

import dev.tachline.core.billing.TokenClass;
import dev.tachline.core.event.Status;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request's share of one invoice line, or of an invoice's unpriced usage.
 *
 * @param invoice its number; null on a draft
 * @param line null, like the price and amount, for unpriced usage
 * @param tokens negative where a correction takes back what an earlier invoice billed
 * @param amount exact, so that a line's rows add up to its amount before rounding
 */
public record Backing(
    @Nullable String invoice,
    @Nullable Integer line,
    String tenant,
    String requestId,
    Instant finish,
    String model,
    Status status,
    boolean estimated,
    @Nullable String priceRule,
    @Nullable Long tierAboveInputTokens,
    TokenClass tokenClass,
    long tokens,
    @Nullable BigDecimal ratePerMillion,
    @Nullable BigDecimal amount,
    String currency) {}
