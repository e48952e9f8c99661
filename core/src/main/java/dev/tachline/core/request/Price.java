package dev.tachline.core.request;

import org.jspecify.annotations.Nullable;

/**
 * The rates that priced a request, and where they came from.
 *
 * @param rule the price rule's name
 * @param tierAboveInputTokens the threshold of the tier that applied; null for the base rates
 */
public record Price(
    String rule, @Nullable Long tierAboveInputTokens, String currency, Rates perMillion) {}
