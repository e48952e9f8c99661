package dev.tachline.core.billing;

import java.time.ZoneId;

/**
 * How invoices are dated and headed.
 *
 * @param timeZone where months begin and end
 * @param issuer who the invoices are from
 * @param numberPrefix starts each invoice's number
 */
public record BillingSettings(ZoneId timeZone, String issuer, String numberPrefix) {
  public static final BillingSettings DEFAULT =
      new BillingSettings(ZoneId.of("UTC"), "Tachline", "INV-");
}
