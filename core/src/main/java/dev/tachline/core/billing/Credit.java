package dev.tachline.core.billing;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * Money given back to a tenant.
 *
 * @param month the invoice it is meant for. If that is closed, it goes on the next
 * @param amount above zero
 * @param invoice the number of the closed invoice that holds it
 * @param withdrawnAt when it was taken back, before any invoice held it
 */
public record Credit(
    String id,
    String tenant,
    YearMonth month,
    String currency,
    BigDecimal amount,
    String reason,
    Instant recordedAt,
    @Nullable String invoice,
    @Nullable Instant withdrawnAt) {}
