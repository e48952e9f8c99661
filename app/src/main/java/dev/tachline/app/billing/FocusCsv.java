package dev.tachline.app.billing;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.Period;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.billing.UsageMonths;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Invoice lines in the columns of FOCUS 1.2. The billed cost is the rounded line, so that it adds
 * up to the invoice; the list cost is quantity times price, to the last digit.
 */
final class FocusCsv {
  private static final String SERVICE = "LLM inference";

  private static final Csv<Item> COLUMNS =
      new Csv<Item>()
          .with("BilledCost", Item::billed)
          .with("BillingAccountId", item -> item.invoice().tenant())
          .with("BillingAccountName", item -> item.invoice().tenant())
          .with("BillingCurrency", item -> item.invoice().currency())
          .with("BillingPeriodEnd", item -> item.invoice().to())
          .with("BillingPeriodStart", item -> item.invoice().from())
          .with("ChargeCategory", item -> item.isCredit() ? "Credit" : "Usage")
          .with("ChargeClass", item -> item.isLate() ? "Correction" : null)
          .with("ChargeDescription", item -> item.line().description())
          .with("ChargeFrequency", item -> item.isCredit() ? "One-Time" : "Usage-Based")
          .with("ChargePeriodEnd", item -> item.isLate() ? item.start(1) : item.to())
          .with("ChargePeriodStart", item -> item.isLate() ? item.start(0) : item.from())
          .with("ConsumedQuantity", item -> item.line().tokens())
          .with("ConsumedUnit", item -> item.isCredit() ? null : "Tokens")
          .with("ContractedCost", item -> item.line().exactAmount())
          .with("ContractedUnitPrice", item -> item.line().ratePerMillion())
          .with("EffectiveCost", Item::billed)
          .with("InvoiceId", item -> item.invoice().number())
          .with("InvoiceIssuerName", item -> item.invoice().issuer())
          .with("ListCost", item -> item.line().exactAmount())
          .with("ListUnitPrice", item -> item.line().ratePerMillion())
          .with("PricingQuantity", Item::millions)
          .with("PricingUnit", item -> item.isCredit() ? null : "1000000 Tokens")
          .with("ProviderName", item -> item.invoice().issuer())
          .with("PublisherName", item -> item.invoice().issuer())
          .with("ServiceCategory", item -> "AI and Machine Learning")
          .with("ServiceName", item -> SERVICE)
          .with("ServiceSubcategory", item -> "Generative AI")
          .with("SkuId", Item::sku)
          .with("SkuPriceId", Item::skuPrice)
          .with("x_EstimatedTokens", item -> item.line().estimatedTokens())
          .with("x_InvoiceLine", item -> item.line().line())
          .with("x_Model", item -> item.line().model())
          .with("x_TokenClass", item -> InvoiceCsv.key(item.line().tokenClass()));

  private FocusCsv() {}

  private record Item(
      Invoice invoice, InvoiceLine line, Instant from, Instant to, BigDecimal billed) {
    boolean isCredit() {
      return line.kind() == InvoiceLine.Kind.CREDIT;
    }

    boolean isLate() {
      return line.month().isBefore(invoice.month());
    }

    Instant start(int monthsLater) {
      return Micros.toInstant(
          Period.of(line.month().plusMonths(monthsLater), invoice.timeZone()).fromMicros());
    }

    @Nullable BigDecimal millions() {
      return line.tokens() == null ? null : Money.cost(line.tokens(), BigDecimal.ONE);
    }

    @Nullable String sku() {
      return isCredit() ? null : line.model() + ":" + InvoiceCsv.key(line.tokenClass());
    }

    @Nullable String skuPrice() {
      Long tier = line.tierAboveInputTokens();
      return isCredit() ? null : sku() + ":" + line.priceRule() + (tier == null ? "" : ":" + tier);
    }
  }

  static String of(List<Invoice> invoices) {
    return COLUMNS.of(
        invoices.stream()
            .flatMap(
                invoice ->
                    invoice.lines().stream()
                        .map(
                            line ->
                                new Item(
                                    invoice, line, invoice.from(), invoice.to(), line.amount())))
            .toList());
  }

  /** Usage is rounded only on an invoice, so here the billed cost has every digit too. */
  static String ofUsage(List<UsageMonths.Slice> slices) {
    return COLUMNS.of(
        slices.stream()
            .flatMap(
                slice ->
                    slice.usage().lines().stream()
                        .map(
                            line ->
                                new Item(
                                    slice.usage(),
                                    line,
                                    slice.from(),
                                    slice.to(),
                                    line.exactAmount())))
            .toList());
  }
}
