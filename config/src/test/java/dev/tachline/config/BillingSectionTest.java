package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.billing.BillingSettings;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class BillingSectionTest extends ConfigFixture {
  @Test
  void readsEverySetting() {
    assertThat(load("billing: {time_zone: Asia/Kolkata, issuer: Us, number_prefix: A-}").billing())
        .isEqualTo(new BillingSettings(ZoneId.of("Asia/Kolkata"), "Us", "A-"));
  }

  @Test
  void suggestsATimeZone() {
    assertThat(onlyFault("billing: {time_zone: Europe/Berln}"))
        .endsWith("Did you mean Europe/Berlin?");
  }

  @Test
  void aPrefixCannotBeAPath() {
    assertThat(onlyFault("billing: {number_prefix: ../}")).contains("billing.number_prefix");
  }
}
