package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.Identity;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Summary;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportJsonTest {
  private final Summary summary = new Summary();

  @Test
  void whatIsUnknownIsNullAndNeverZero() throws Exception {
    summary.addCount(Count.THROTTLED, 1);

    assertJson(
        group(),
        """
        {"key":{"model":"m","tenant":"t"},
         "requests":{"total":1,"ok":0,"error":0,"cancelled":0,"throttled":1,"invalid":0,"lost":0},
         "flags":{"incomplete":0,"clock_skew":0,"estimated":0},
         "tokens":{"input":0,"cached_input":0,"cache_write":0,"output":0,"reasoning":0},
         "latency_ms":{},"stages_ms":{},
         "goodput":{"eligible":0,"good":0,"unmeasured":0,"ratio":null,"missed":{}},
         "cost":{"currency":"USD","amount":"0","unpriced_requests":0},
         "throughput":{"seconds":0.0,"requests_per_s":null,"output_tokens_per_s":null,
                       "good_requests_per_s":null},
         "cache_hit_share":null,
         "ttft_share":{"under_200ms":null,"200_to_500ms":null,"500_to_1000ms":null,"over_1s":null}}
        """);
  }

  @Test
  void ratesAndSharesComeFromTheCounts() throws Exception {
    Map.of(
            Count.OK, 8,
            Count.ELIGIBLE, 8,
            Count.GOOD, 2,
            Count.OUTPUT_TOKENS, 100,
            Count.INPUT_TOKENS, 50,
            Count.CACHED_INPUT_TOKENS, 10,
            Count.TTFT_UNDER_200MS, 4,
            Count.TTFT_200_TO_500MS, 3,
            Count.TTFT_OVER_1S, 1)
        .forEach(summary::addCount);
    summary.cover(1_000_000, 5_000_000);
    summary.addMissed("ttft", 6);
    summary.addMissed("itl", 0);

    assertJson(
        group().get("throughput"),
        """
        {"seconds":4.0,"requests_per_s":2.0,"output_tokens_per_s":25.0,"good_requests_per_s":0.5}\
        """);
    assertJson(
        group().get("ttft_share"),
        "{\"under_200ms\":0.5,\"200_to_500ms\":0.375,\"500_to_1000ms\":0.0,\"over_1s\":0.125}");
    assertJson(
        group().get("goodput"),
        "{\"eligible\":8,\"good\":2,\"unmeasured\":0,\"ratio\":0.25,\"missed\":{\"ttft\":6}}");
    assertThat(group().get("cache_hit_share").asDouble()).isEqualTo(0.2);
  }

  @ParameterizedTest
  @CsvSource({"0.000, 0", "1.2500, 1.25", "1E-12, 0.000000000001", "1200.00, 1200"})
  void anAmountIsAPlainDecimal(BigDecimal amount, String text) {
    summary.addCount(Count.OK, 1);
    summary.addCost("USD", amount);

    assertThat(group().at("/cost/amount").textValue()).isEqualTo(text);
  }

  @Test
  void currenciesAreNeverAddedTogether() throws Exception {
    summary.addCount(Count.OK, 2);
    summary.addCost("USD", BigDecimal.ONE);
    summary.addCost("EUR", BigDecimal.TEN);

    assertJson(
        group().get("cost"),
        """
        {"currency":"USD","amount":"1","unpriced_requests":0,"other_currencies":{"EUR":"10"}}\
        """);
  }

  @Test
  void readIsTheSumOfTheTally() throws Exception {
    assertJson(
        ReportJson.of(new Tally(4, 2, 1)),
        "{\"read\":7,\"accepted\":4,\"duplicate\":2,\"rejected\":1}");
  }

  private JsonNode group() {
    Report report = new Report(GroupBy.DEFAULT);
    report.merge(new Identity("m", "t", null, null, Map.of(), null, null), summary);
    return ReportJson.of(report, "USD").at("/groups/0");
  }

  private static void assertJson(JsonNode actual, String expected) throws Exception {
    ObjectMapper json = new ObjectMapper();
    assertThat(json.readTree(actual.toString())).isEqualTo(json.readTree(expected));
  }
}
