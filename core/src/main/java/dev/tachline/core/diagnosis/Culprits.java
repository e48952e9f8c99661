package dev.tachline.core.diagnosis;

import dev.tachline.core.request.Identity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Whose prefills ran while other requests stalled on the same node.
 *
 * @param matchedShare of the stalled time, that which some prefill overlaps
 * @param share of the added stalled time, that which the source's prefills account for
 * @param promptTokens the typical prompt behind a stall
 */
record Culprits(Source source, double matchedShare, double share, double promptTokens) {
  /** Keeps the search short when a whole fleet without node names counts as one node. */
  private static final int MAX_CANDIDATES = 400;

  private record Prefill(Observation request, long fromMicros, long toMicros, double tokens) {}

  /** Stalled time, shared out. */
  private static final class Blame {
    final Map<String, Double> byTenant = new TreeMap<>();
    final Map<String, Double> byNode = new TreeMap<>();
    double stalled;
    double matched;
    double logTokens;
  }

  /** Looks at the stalls longer than the threshold. Those that the baseline had are set off. */
  static Culprits of(Waits waits, double thresholdMicros) {
    Periods periods = waits.periods;
    Map<String, List<Prefill>> prefills = new HashMap<>();
    periods
        .both()
        .filter(Observation::hasFirstToken)
        .sorted(Comparator.comparingLong(Observation::firstTokenMicros))
        .forEach(
            each ->
                prefills
                    .computeIfAbsent(each.node, node -> new ArrayList<>())
                    .add(prefill(each, waits)));
    List<Observation> earlier = periods.settled().before();
    Blame before = blame(earlier, prefills, thresholdMicros);
    Blame after = blame(periods.after(), prefills, thresholdMicros);
    double scale = (double) periods.after().size() / earlier.size();
    Map.Entry<String, Double> tenant = largestGain(before.byTenant, after.byTenant, scale);
    Map.Entry<String, Double> node = largestGain(before.byNode, after.byNode, scale);
    double matchedShare = after.matched / after.stalled;
    boolean named =
        matchedShare >= 0.4
            && tenant.getValue() >= Source.LEAST_SHARE
            && !tenant.getKey().equals(Identity.DEFAULT_TENANT);
    return new Culprits(
        new Source(
            node.getValue() >= 0.9 && !node.getKey().isEmpty() ? node.getKey() : null,
            named ? tenant.getKey() : null),
        matchedShare,
        tenant.getValue() * matchedShare,
        Math.exp(after.logTokens / after.matched));
  }

  /** A prefill ends at its first token. Untimed, it is as long as its prompt suggests. */
  private static Prefill prefill(Observation request, Waits waits) {
    double tokens = waits.tokens.of(request);
    double micros = request.stage("prefill");
    if (Double.isNaN(micros)) {
      boolean slopeKnown =
          waits.baseline.microsPerToken() > 0 && !Double.isNaN(request.inputTokens);
      micros =
          Math.min(
              request.engineWait(),
              slopeKnown ? 1.5 * waits.baseline.at(tokens) : Double.MAX_VALUE);
    }
    return new Prefill(
        request,
        request.firstTokenMicros() - (long) Math.max(1, micros),
        request.firstTokenMicros(),
        Math.max(1, tokens));
  }

  private static Blame blame(
      List<Observation> victims, Map<String, List<Prefill>> prefills, double thresholdMicros) {
    var blame = new Blame();
    for (Observation victim : victims) {
      for (Gaps.Stall stall : victim.gaps.stalls()) {
        if (stall.micros() > thresholdMicros) {
          blame.stalled += stall.micros();
          blame.byNode.merge(victim.node, stall.micros(), Double::sum);
          share(stall, victim, prefills.getOrDefault(victim.node, List.of()), blame);
        }
      }
    }
    return blame;
  }

  /**
   * A prefill's part follows its tokens and how closely it coincides with the stall. So a busy
   * tenant's short prompts, which overlap every stall by chance, get next to nothing.
   */
  private static void share(
      Gaps.Stall stall, Observation victim, List<Prefill> prefills, Blame blame) {
    Map<Prefill, Double> weights = new LinkedHashMap<>();
    double total = 0;
    double covered = 0;
    double longest = 0;
    int first = firstEndingAfter(prefills, stall.fromMicros());
    for (Prefill prefill :
        prefills.subList(first, Math.min(prefills.size(), first + MAX_CANDIDATES))) {
      double overlap =
          (double)
              (Math.min(prefill.toMicros, stall.toMicros())
                  - Math.max(prefill.fromMicros, stall.fromMicros()));
      if (overlap > 0 && prefill.request != victim) {
        double length = (double) (prefill.toMicros - prefill.fromMicros);
        double weight =
            prefill.tokens * overlap / length * overlap / (length + stall.micros() - overlap);
        weights.put(prefill, weight);
        total += weight;
        covered += overlap;
        // An untimed prefill may have taken its request's whole wait.
        boolean timed = !Double.isNaN(prefill.request.stage("prefill"));
        longest = Math.max(longest, timed ? overlap : prefill.request.engineWait());
      }
    }
    // A few short prefills fall into any long stall by chance.
    if (covered < (longest < stall.micros() / 4 ? 0.6 : 0.25) * stall.micros()) {
      return;
    }
    blame.matched += stall.micros();
    for (Map.Entry<Prefill, Double> entry : weights.entrySet()) {
      double micros = stall.micros() * entry.getValue() / total;
      Observation culprit = entry.getKey().request;
      blame.byTenant.merge(culprit.tenant, micros, Double::sum);
      blame.logTokens += micros * Math.log(culprit.inputTokens);
    }
  }

  private static int firstEndingAfter(List<Prefill> prefills, long timeMicros) {
    int low = 0;
    int high = prefills.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (prefills.get(middle).toMicros <= timeMicros) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The name that gained most, with its share of all gains. */
  private static Map.Entry<String, Double> largestGain(
      Map<String, Double> before, Map<String, Double> after, double scale) {
    Map<String, Double> gains = new TreeMap<>();
    after.forEach(
        (name, micros) ->
            gains.put(name, Math.max(0, micros - scale * before.getOrDefault(name, 0.0))));
    double total = gains.values().stream().mapToDouble(Double::doubleValue).sum();
    return gains.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(top -> Map.entry(top.getKey(), top.getValue() / total))
        .orElse(Map.entry("", 0.0));
  }
}
