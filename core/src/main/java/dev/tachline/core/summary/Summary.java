package dev.tachline.core.summary;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.sketch.Binned;
import dev.tachline.core.sketch.Distribution;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Totals and distributions over any set of requests. Merging the summaries of disjoint sets gives
 * the summary of their union, in any order.
 */
@SuppressWarnings("EnumOrdinal") // Counters live in an array: this is touched for every request.
public final class Summary {
  private static final int COUNTS = Count.values().length;

  private final long[] counts = new long[COUNTS];
  private final Map<Metric, Distribution> latency = new EnumMap<>(Metric.class);
  private final Map<String, Distribution> stages = new TreeMap<>();
  private final Map<String, Long> missed = new TreeMap<>();
  private final Map<String, BigDecimal> costs = new TreeMap<>();
  private long firstMicros = Long.MAX_VALUE;
  private long lastMicros = Long.MIN_VALUE;

  public void add(RequestRecord request) {
    add(new Contribution(request));
  }

  public void add(Contribution contribution) {
    RequestRecord request = contribution.request;
    tally(request, contribution.cost, 1);
    if (request.flags().clockSkew()) {
      cover(request.finishMicros(), request.finishMicros());
      return;
    }
    cover(request.priceTimeMicros(), request.finishMicros());
    if (request.status() == Status.OK) {
      sampleSuccess(request);
      for (Binned gaps : contribution.gaps) {
        distribution(Metric.ITL).addAll(gaps);
      }
    } else if (request.status() == Status.ERROR || request.status() == Status.CANCELLED) {
      sample(Metric.FAILED_E2E, request.latency().e2eMicros());
    }
  }

  /** Takes back a lost request that was revised. Lost requests are in no distribution. */
  public void retract(RequestRecord lost) {
    if (lost.status() != Status.LOST) {
      throw new IllegalArgumentException(
          "Only a lost request can be retracted, not " + lost.status());
    }
    tally(lost, lost.cost(), -1);
  }

  public void merge(Summary other) {
    for (int i = 0; i < COUNTS; i++) {
      counts[i] += other.counts[i];
    }
    other.latency.forEach(this::mergeLatency);
    other.stages.forEach(this::mergeStage);
    other.missed.forEach(this::addMissed);
    other.costs.forEach(this::addCost);
    cover(other.firstMicros, other.lastMicros);
  }

  public void addCount(Count counter, long amount) {
    counts[counter.ordinal()] += amount;
  }

  public void addMissed(String target, long requests) {
    missed.merge(target, requests, Long::sum);
  }

  public void addCost(String currency, BigDecimal amount) {
    costs.merge(currency, amount, BigDecimal::add);
  }

  public void mergeLatency(Metric metric, Distribution samples) {
    distribution(metric).merge(samples);
  }

  public void mergeStage(String name, Distribution samples) {
    stage(name).merge(samples);
  }

  /** Merges what {@link Distribution#encode} gave. */
  public void mergeEncodedLatency(Metric metric, byte[] sketch) {
    distribution(metric).mergeEncoded(sketch);
  }

  public void mergeEncodedStage(String name, byte[] sketch) {
    stage(name).mergeEncoded(sketch);
  }

  /** Widens the span of time that the requests took up. */
  public void cover(long fromMicros, long toMicros) {
    firstMicros = Math.min(firstMicros, fromMicros);
    lastMicros = Math.max(lastMicros, toMicros);
  }

  public long count(Count counter) {
    return counts[counter.ordinal()];
  }

  /** Finished requests of every status. */
  public long requests() {
    long total = 0;
    for (Status status : Status.values()) {
      total += count(Count.of(status));
    }
    return total;
  }

  /** The metrics that have samples. */
  public Map<Metric, Distribution> latency() {
    return Collections.unmodifiableMap(latency);
  }

  public Map<String, Distribution> stages() {
    return Collections.unmodifiableMap(stages);
  }

  /** Successful and cancelled requests that missed each target. */
  public Map<String, Long> missed() {
    return Collections.unmodifiableMap(missed);
  }

  /** Exact cost by currency. There are two only where the configured currency changed. */
  public Map<String, BigDecimal> costs() {
    if (costs.size() > 1 && costs.values().stream().anyMatch(amount -> amount.signum() != 0)) {
      // All that was in one currency may have been priced again in another.
      Map<String, BigDecimal> left = new TreeMap<>(costs);
      left.values().removeIf(amount -> amount.signum() == 0);
      return Collections.unmodifiableMap(left);
    }
    return Collections.unmodifiableMap(costs);
  }

  /** The earliest arrival; null when no request was added. */
  public @Nullable Long firstMicros() {
    return firstMicros > lastMicros ? null : firstMicros;
  }

  /** The latest finish; null when no request was added. */
  public @Nullable Long lastMicros() {
    return firstMicros > lastMicros ? null : lastMicros;
  }

  /** A high estimate of the heap that this takes, and of its encoded size. */
  public int weightBytes() {
    int bytes = 1024;
    for (Distribution samples : latency.values()) {
      bytes += samples.weightBytes();
    }
    for (Distribution samples : stages.values()) {
      bytes += Limits.MAX_TEXT_BYTES + samples.weightBytes();
    }
    return bytes;
  }

  private void tally(RequestRecord request, @Nullable BigDecimal cost, int sign) {
    addCount(Count.of(request.status()), sign);
    addCount(Count.INCOMPLETE, request.flags().incomplete() ? sign : 0);
    addCount(Count.CLOCK_SKEW, request.flags().clockSkew() ? sign : 0);
    addCount(Count.ESTIMATED, request.flags().estimated() ? sign : 0);

    TokenCounts tokens = request.tokens();
    addCount(Count.INPUT_TOKENS, sign * tokens.input());
    addCount(Count.CACHED_INPUT_TOKENS, sign * tokens.cachedInput());
    addCount(Count.CACHE_WRITE_TOKENS, sign * tokens.cacheWrite());
    addCount(Count.OUTPUT_TOKENS, sign * tokens.output());
    addCount(Count.REASONING_TOKENS, sign * tokens.reasoning());

    Verdict verdict = request.judgement().verdict();
    addCount(Count.ELIGIBLE, verdict.isEligible() ? sign : 0);
    addCount(Count.GOOD, verdict == Verdict.GOOD ? sign : 0);
    addCount(Count.UNMEASURED, verdict == Verdict.UNMEASURED ? sign : 0);
    for (String target : request.judgement().missed()) {
      addMissed(target, sign);
    }

    Price price = request.charge().price();
    addCount(Count.UNPRICED_REQUESTS, request.charge().unpriced() ? sign : 0);
    if (price != null && cost != null) {
      addCost(price.currency(), sign < 0 ? cost.negate() : cost);
    }
  }

  private void sampleSuccess(RequestRecord request) {
    Latency figures = request.latency();
    sample(Metric.TTFT, figures.ttftMicros());
    sample(Metric.TPOT, figures.tpotMicros());
    sample(Metric.E2E, figures.e2eMicros());
    sample(Metric.TTST, figures.ttstMicros());
    sample(Metric.MAX_GAP, figures.maxGapMicros());
    sample(Metric.TTFA, figures.ttfaMicros());
    if (figures.ttftMicros() != null) {
      addCount(Count.ofTtft(figures.ttftMicros()), 1);
    }
    request.stagesMicros().forEach((name, micros) -> stage(name).add(micros.doubleValue()));
  }

  private void sample(Metric metric, @Nullable Number micros) {
    if (micros != null) {
      distribution(metric).add(micros.doubleValue());
    }
  }

  private Distribution distribution(Metric metric) {
    return latency.computeIfAbsent(metric, absent -> new Distribution());
  }

  private Distribution stage(String name) {
    return stages.computeIfAbsent(name, absent -> new Distribution());
  }
}
