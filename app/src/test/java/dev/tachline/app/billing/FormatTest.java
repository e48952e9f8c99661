package dev.tachline.app.billing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.core.billing.BillingCalendar;
import dev.tachline.core.billing.Closing;
import dev.tachline.core.billing.Credit;
import dev.tachline.core.billing.Drafter;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.PeriodFigures;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.billing.Reporting;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
  private static final YearMonth APRIL = YearMonth.of(2026, 4);
  private static final String UNRULY = "=cmd()<script>\"\u001b[2J" + (char) 0x9b + (char) 0x202e;

  @ParameterizedTest
  @EnumSource(Format.class)
  void namesStayText(Format format) throws IOException {
    List<String> results = new ArrayList<>(List.of(format.invoices(APRIL, invoices(UNRULY))));
    if (format != Format.FOCUS) {
      results.add(format.report(report(UNRULY)));
    }

    for (String text : results) {
      assertThat(text).contains("cmd()").doesNotContainPattern("[\\x1b\\x9b\\u202e]");
      if (format == Format.HTML) {
        assertThat(text).doesNotContain("<script", "http:", "https:");
      } else if (format == Format.CSV || format == Format.FOCUS) {
        assertThat(rows(text).stream().flatMap(CSVRecord::stream))
            .noneMatch(cell -> cell.startsWith("="));
      } else if (format == Format.JSON) {
        assertThat(new ObjectMapper().readTree(text).findValuesAsText("tenant"))
            .containsExactly(UNRULY);
      }
    }
  }

  @Test
  void noTwoTenantsShareAFileOrLeaveTheFolder() {
    assertThat(
            Stream.of(
                    "acme",
                    "Acme",
                    "a/b",
                    "a-b",
                    "../..",
                    "..",
                    UNRULY,
                    "x".repeat(255),
                    "x".repeat(256))
                .map(OutputOptions::inFileName))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[a-z0-9_-]{1,60}"));
  }

  @Test
  void focusHasItsMandatoryColumnsAndAddsUpToTheInvoice() throws IOException {
    List<CSVRecord> rows = rows(Format.FOCUS.invoices(APRIL, invoices("acme")));

    String neverNull =
        "BilledCost EffectiveCost ListCost ContractedCost BillingAccountId BillingCurrency BillingPeriodStart"
            + " BillingPeriodEnd ChargePeriodStart ChargePeriodEnd ChargeCategory InvoiceIssuerName ProviderName"
            + " PublisherName ServiceCategory ServiceName BillingAccountName ChargeDescription";
    for (String column : neverNull.split(" ", -1)) {
      assertThat(rows).allSatisfy(row -> assertThat(row.get(column)).as(column).isNotEmpty());
    }
    assertThat(rows)
        .map(
            row ->
                Stream.of(
                        "ChargeCategory",
                        "ChargeClass",
                        "ChargePeriodStart",
                        "PricingQuantity",
                        "PricingUnit",
                        "ListCost",
                        "BilledCost")
                    .map(row::get)
                    .collect(Collectors.joining("|")))
        .containsExactly(
            "Usage||2026-04-01T00:00:00Z|1.0025|1000000 Tokens|2.005|2.01",
            "Usage|Correction|2026-03-01T00:00:00Z|-1.0025|1000000 Tokens|-2.005|-2.01",
            "Credit||2026-04-01T00:00:00Z|||-1|-1.00");
  }

  @Test
  void doubtfulUsageStandsOut() {
    assertThat(Format.TABLE.invoices(APRIL, invoices("unknown")))
        .contains(
            "Draft invoice",
            "! Unknown tenant",
            "! Unpriced, and not in the total: 1 request.",
            "! Estimated");
  }

  private static Usage usage(String name, Charge charge) {
    return new Usage(
        new Usage.Kind(name, name, Status.OK, name, true, charge),
        1,
        new TokenCounts(1_002_500, 0, 0, 0, 0),
        1,
        1,
        0);
  }

  private static Usage priced(String name) {
    Rates rates = Rates.withFallbacks(new BigDecimal("2"), null, null, BigDecimal.TEN, null);
    return usage(name, new Charge(true, new Price(name, null, "USD", rates)));
  }

  /** The tenant, model, rule and reason all have the name. */
  private static List<Invoice> invoices(String name) {
    YearMonth march = APRIL.minusMonths(1);
    Closing closing = new Closing(1, null, Period.of(march, ZoneOffset.UTC), null, 0);
    Drafter drafter =
        new Drafter(
            name,
            new BillingCalendar(List.of(closing), ZoneOffset.UTC).sweep(APRIL, null),
            false,
            Terms.DEFAULT);
    drafter.add(APRIL, priced(name));
    drafter.add(march, priced(name).negate());
    drafter.add(APRIL, usage(name, Charge.UNPRICED));
    drafter.add(
        new Credit("1", name, APRIL, "USD", BigDecimal.ONE, name, Instant.EPOCH, null, null));
    return drafter.drafts();
  }

  private static Reporting.Comparison report(String name) {
    Reporting.Span span = new Reporting.Span(Instant.EPOCH, Instant.EPOCH.plusSeconds(60));
    Reporting.Tenant tenant =
        new Reporting.Tenant(
            name,
            PeriodFigures.of(List.of(priced(name)), Map.of(), Map.of()),
            PeriodFigures.of(List.of(), Map.of(), Map.of()));
    return new Reporting.Comparison(ZoneOffset.UTC, span, span, List.of(tenant), List.of());
  }

  private static List<CSVRecord> rows(String csv) throws IOException {
    return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).getRecords();
  }
}
