package dev.tachline.bench.faults;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What each request must add to the results, worked out from the manual's definitions. */
final class Oracle {
  /** The terms that the product is given. The methods below state them a second time. */
  static final String TERMS =
      """
      slos:
        - {name: all, targets: {ttft: 500ms, itl: 400ms}}
      prices:
        rules:
          - match: {model: large}
            per_million: {input: 1.37, cached_input: 0.263, output: 4.41}
            tiers:
              - above_input_tokens: 3000
                per_million: {input: 2.83, cached_input: 0.52, output: 6.67}
          - match: {model: small}
            per_million: {input: 0.071, output: 0.29, reasoning: 0.37}
          - match: {model: small, tenant: tenant-1}
            per_million: {input: 0.0333, output: 0.1999}
      """;

  private static final long TTFT_TARGET_MICROS = 500_000;
  private static final long ITL_TARGET_MICROS = 400_000;

  private Oracle() {}

  /** Counts, tokens and money, under their paths in a summary's JSON. */
  static Map<String, BigDecimal> figures(Generation request) {
    Map<String, Long> counts = new HashMap<>();
    counts.put("requests/total", 1L);
    for (String status : List.of("ok", "error", "cancelled", "lost")) {
      counts.put("requests/" + status, one(request.is(status)));
    }
    counts.put("flags/incomplete", one(request.holed()));
    counts.put("flags/clock_skew", one(request.isSkewed()));
    counts.put("flags/estimated", one(request.is("lost")));
    counts.put("tokens/input", request.inputTokens());
    counts.put("tokens/cached_input", request.cachedTokens());
    counts.put("tokens/output", (long) request.chunks());
    counts.put("tokens/reasoning", request.reasoningTokens());

    boolean served = request.is("ok") || request.is("cancelled");
    boolean judged = served && !request.isSkewed();
    boolean slowStart = judged && request.ttftMicros() > TTFT_TARGET_MICROS;
    boolean stalled = judged && Collections.max(knownGaps(request)) > ITL_TARGET_MICROS;
    boolean good = judged && request.is("ok") && !slowStart && !stalled;
    counts.put("goodput/good", one(good));
    counts.put("goodput/eligible", one(good || slowStart || stalled || !served));
    counts.put("goodput/missed/ttft", one(slowStart));
    counts.put("goodput/missed/itl", one(stalled));

    boolean priced = !request.model().equals("unpriced");
    counts.put("cost/unpriced_requests", one(served && !priced));
    Map<String, BigDecimal> figures = new HashMap<>();
    counts.forEach((name, count) -> figures.put(name, BigDecimal.valueOf(count)));
    figures.put("cost/amount", served && priced ? cost(request) : BigDecimal.ZERO);
    return figures;
  }

  /** Every latency sample in microseconds, by metric. */
  static Map<String, List<? extends Number>> samples(Generation request) {
    if (request.is("lost") || request.isSkewed()) {
      return Map.of();
    }
    if (!request.is("ok")) {
      return Map.of("failed_e2e", List.of(request.e2eMicros()));
    }
    List<Long> gaps = knownGaps(request);
    double tpot = (double) (request.e2eMicros() - request.ttftMicros()) / (request.chunks() - 1);
    return Map.of(
        "ttft", List.of(request.ttftMicros()),
        "e2e", List.of(request.e2eMicros()),
        "tpot", List.of(tpot),
        "itl", gaps,
        "ttst", List.of(gaps.get(0)),
        "max_gap", List.of(Collections.max(gaps)));
  }

  private static List<Long> knownGaps(Generation request) {
    return IntStream.range(0, request.chunks() - 1)
        .filter(chunk -> request.isSent(chunk) && request.isSent(chunk + 1))
        .mapToObj(request.gapsMicros()::get)
        .toList();
  }

  private static BigDecimal cost(Generation request) {
    List<String> rates;
    if (request.model().equals("large")) {
      rates =
          request.inputTokens() > 3000
              ? List.of("2.83", "0.52", "6.67", "6.67")
              : List.of("1.37", "0.263", "4.41", "4.41");
    } else {
      rates =
          request.tenant().equals("tenant-1")
              ? List.of("0.0333", "0.0333", "0.1999", "0.1999")
              : List.of("0.071", "0.071", "0.29", "0.37");
    }
    long[] tokens = {
      request.inputTokens() - request.cachedTokens(),
      request.cachedTokens(),
      request.chunks() - request.reasoningTokens(),
      request.reasoningTokens()
    };
    BigDecimal cost = BigDecimal.ZERO;
    for (int i = 0; i < tokens.length; i++) {
      cost = cost.add(new BigDecimal(rates.get(i)).multiply(BigDecimal.valueOf(tokens[i])));
    }
    return cost.movePointLeft(6);
  }

  private static long one(boolean holds) {
    return holds ? 1 : 0;
  }
}
