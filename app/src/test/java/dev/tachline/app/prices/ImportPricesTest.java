package dev.tachline.app.prices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.Main;
import dev.tachline.app.RealData;
import dev.tachline.config.ConfigLoader;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Rates;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportPricesTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void tiersKeepTheRatesThatTheyDoNotName() throws IOException {
    PriceList prices =
        imported(
            """
            {"sample_spec": {"input_cost_per_token": "prose"},
             "long": {"input_cost_per_token": 1.0000000000000000001e-06, "output_cost_per_token": 4e-06,
               "cache_read_input_token_cost": 1e-07, "input_cost_per_token_above_200k_tokens": 2e-06,
               "input_cost_per_token_batches": 5e-07},
             "grok": {"litellm_provider": "xai", "input_cost_per_token": 1e-06, "output_cost_per_token": 0,
               "input_cost_per_token_above_128k_tokens": 2e-06},
             "ranged": {"tiered_pricing": [
               {"range": [32000.0, 64000], "input_cost_per_token": 3e-06, "output_cost_per_token": 6e-06},
               {"range": [0, 32000.0], "input_cost_per_token": 1e-06, "output_cost_per_token": 2e-06}]},
             "a: \\"${HOME}\\" \\u00e9\\ud83d\\ude00": {"mode": "embedding", "input_cost_per_token": 1e-08}}
            """);

    assertThat(rates(prices, "long", 200_000)).isEqualTo("1.0000000000000000001 0.1 4");
    assertThat(rates(prices, "long", 200_001)).isEqualTo("2 0.1 4");
    assertThat(rates(prices, "grok", 128_000)).isEqualTo("2 2 0");
    assertThat(rates(prices, "ranged", 32_000)).isEqualTo("1 1 2");
    assertThat(rates(prices, "ranged", 32_001)).isEqualTo("3 3 6");
    assertThat(rates(prices, "a: \"${HOME}\" é😀", 1)).isEqualTo("0.01 0.01 0");
    assertThat(err.toString())
        .contains("without input_cost_per_token_batches (1): long", "Imported 4 of 4");
  }

  @Test
  void whatCannotBeMappedIsNamedAndNeverFree() throws IOException {
    PriceList prices =
        imported(
            """
            {"fine": {"input_cost_per_token": 1e-06, "output_cost_per_token": 1e-06},
             "half": {"input_cost_per_token": 1e-06},
             "timed": {"input_cost_per_token": 0, "output_cost_per_token": 0, "input_cost_per_second": 0.1},
             "any/*": {"input_cost_per_token": 1e-06, "output_cost_per_token": 1e-06},
             "vast": {"input_cost_per_token": 1e999999999, "output_cost_per_token": 1e-06},
             "refund": {"input_cost_per_token": -1e-06, "output_cost_per_token": 1e-06},
             "wordy": {"input_cost_per_token": "ask us", "output_cost_per_token": 1e-06}}
            """);

    assertThat(prices.rules()).hasSize(1);
    assertThat(err.toString())
        .contains("half", "timed", "any/*", "vast", "refund", "wordy", "Not mapped: 6.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[1]", "{\"a\": {", "model,price"})
  void anotherKindOfFileIsRefused(String text) throws IOException {
    assertThat(run(Files.writeString(folder.resolve("list.json"), text))).isEqualTo(1);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("list.json", "this is not");
  }

  @Test
  @Tag("real-data")
  void theWholeRealListLoads() throws IOException {
    PriceList prices = imported(RealData.file("prices/litellm-1.82.6.json.gz"));

    assertThat(prices.rules()).hasSizeGreaterThan(2_000);
    assertThat(rates(prices, "claude-sonnet-4-5", 1_000)).isEqualTo("3 0.3 15");
    assertThat(rates(prices, "claude-sonnet-4-5", 200_001)).isEqualTo("6 0.6 22.5");
  }

  private PriceList imported(String json) throws IOException {
    return imported(Files.writeString(folder.resolve("list.json"), json));
  }

  private PriceList imported(Path list) throws IOException {
    assertThat(run(list)).as(err.toString()).isZero();
    return ConfigLoader.load(
            Files.writeString(folder.resolve("prices.yaml"), out.toString()), Map.of())
        .policy()
        .prices();
  }

  private int run(Path list) {
    return Main.run(
        new String[] {"import-prices", list.toString()},
        new PrintWriter(out),
        new PrintWriter(err));
  }

  /** The rates for input, cached input and output. */
  private static String rates(PriceList prices, String model, long inputTokens) {
    Identity who = new Identity(model, "acme", null, null, Map.of(), null, null);
    Rates rates = prices.chargeFor(who, Status.OK, 0, inputTokens).price().perMillion();
    return Stream.of(rates.input(), rates.cachedInput(), rates.output())
        .map(BigDecimal::toPlainString)
        .collect(Collectors.joining(" "));
  }
}
