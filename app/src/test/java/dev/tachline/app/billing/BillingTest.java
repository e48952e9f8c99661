package dev.tachline.app.billing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BillingTest {
  @Test
  void theWarningOfNewPricesPromisesNoUndoForUsageThatLosesItsRule() {
    assertThat(Billing.warningOf("price rules added: phi"))
        .contains("price rules added: phi", "usage that no rule then matches keeps the price")
        .doesNotContain("undo");
  }
}
