package dev.tachline.bench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OracleTest {
  private static final Generation STALLED =
      new Generation(
          "r1",
          "large",
          "acme",
          "n",
          "ok",
          0,
          250_000,
          List.of(20_000L, 21_000L, 409_000L),
          0,
          900,
          100,
          0,
          false);

  @Test
  void agreesWithARequestWorkedByHand() {
    Map<String, BigDecimal> figures = Oracle.figures(STALLED);

    // 800 x 1.37 + 100 x 0.263 + 4 x 4.41, per million.
    assertThat(figures.get("cost/amount")).isEqualByComparingTo("0.00113994");
    assertThat(figures.get("goodput/missed/itl")).isOne();
    assertThat(figures.get("goodput/good")).isZero();
    assertThat(Oracle.samples(STALLED).get("tpot")).isEqualTo(List.of(150_000.0));
  }

  @Test
  void namesWhatIsDoubledAndWhatIsLost() {
    Totals expected = Totals.expected(List.of(STALLED), Generation::id, List.of("tokens/output"));
    Totals doubled = new Totals();
    doubled.add("r1", "tokens/output", 8);

    assertThat(doubled.differencesFrom(expected, "here"))
        .containsExactly("here, r1: tokens/output is 8 and should be 4 (4 too much)");
    assertThat(new Totals().differencesFrom(expected, "here"))
        .containsExactly("here, r1: tokens/output is 0 and should be 4 (4 too little)");
  }
}
