package dev.tachline.sinks.billing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.core.billing.Invoice;
import org.junit.jupiter.api.Test;

/** Closed invoices are kept for good, so every later version must read this as it stands. */
class StoredInvoiceTest {
  private static final String FIRST_FORMAT =
      """
      {"number": "INV-000001", "status": "closed", "issuer": "Us", "tenant": "acme",
       "unknown_tenant": false, "month": "2026-04", "time_zone": "Europe/Berlin",
       "from": "2026-03-31T22:00:00Z", "to": "2026-04-30T22:00:00Z", "final_invoice": true,
       "closed_at": "2026-05-02T08:00:00Z", "currency": "EUR",
       "lines": [{"line": 1, "kind": "correction", "month": "2026-03", "description": "Late",
         "model": "llama", "price_rule": "list", "tier_above_input_tokens": 200000,
         "token_class": "cached_input", "tokens": 1, "estimated_tokens": 1,
         "rate_per_million": "0.1", "credit_id": null, "exact_amount": "0.0000001",
         "amount": "0.00"}],
       "unpriced": [{"month": "2026-04", "model": "qwen", "requests": 1, "tokens":
         {"input": 5, "cached_input": 1, "cache_write": 2, "output": 4, "reasoning": 3}}],
       "requests": 1, "estimated_requests": 1, "unpriced_requests": 1,
       "exact_total": "0.0000001", "total": "0.00"}
      """;

  @Test
  void readsBackWithEveryFieldAndDigit() throws Exception {
    assertThat(BillingJson.tree(BillingJson.read(FIRST_FORMAT, Invoice.class)))
        .hasToString(new ObjectMapper().readTree(FIRST_FORMAT).toString());
  }
}
