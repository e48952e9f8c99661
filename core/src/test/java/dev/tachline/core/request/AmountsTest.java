package dev.tachline.core.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmountsTest {
  @ParameterizedTest
  @ValueSource(strings = {"1e999999999", "1e-999999999", "100e2147483647", "", "NaN"})
  void textThatCouldNotBeAddedUpIsNoAmount(String text) {
    assertThatThrownBy(() -> Amounts.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("\"" + text + "\" is not an amount of money.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1.40", "1E+115", "1E-106"})
  void theExtremesThatRatesAllowKeepEveryDigit(String text) {
    assertThat(Amounts.parse(text)).hasToString(text);
  }
}
