package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Nodes that served before and then fell silent, while the others went on.
 *
 * @param share of the earlier requests that they served
 * @param stranded requests that hung or were lost on them
 */
record StoppedNodes(List<String> names, double share, long stranded) {
  /** The chance that a working node gets no request for so long. */
  private static final double CHANCE = 1e-5;

  private static final int SHOWN_NAMES = 5;

  static Optional<StoppedNodes> find(Periods periods) {
    Long atMicros = periods.atMicros();
    if (atMicros == null) {
      return Optional.empty();
    }
    List<Observation> served =
        periods
            .both()
            .filter(StoppedNodes::wasServed)
            .sorted(Comparator.comparingLong(Observation::firstTokenMicros))
            .toList();
    long lastArrival = periods.after().get(periods.after().size() - 1).arrivalMicros;
    List<Observation> earlier =
        served.stream().filter(each -> each.firstTokenMicros() < atMicros).toList();
    List<Observation> later =
        served.stream()
            .filter(
                each ->
                    each.firstTokenMicros() >= atMicros && each.firstTokenMicros() <= lastArrival)
            .toList();
    Map<String, List<Observation>> byNode = Dimension.NODE.group(earlier);
    Map<String, List<Observation>> arrivals = Dimension.NODE.group(periods.after());
    Map<String, Integer> silenceBefore = longestSilences(earlier);
    Map<String, Integer> silenceAfter = longestSilences(later);
    List<String> names = new ArrayList<>();
    double lostShare = 0;
    for (Map.Entry<String, List<Observation>> node : byNode.entrySet()) {
      String name = node.getKey();
      double share = (double) node.getValue().size() / earlier.size();
      int silence = silenceAfter.getOrDefault(name, later.size());
      boolean silent =
          4 * silence >= later.size()
              && silence > 2 * silenceBefore.getOrDefault(name, 0)
              && Math.pow(1 - share, silence) < CHANCE;
      if (silent && !name.isEmpty() && !failsOutright(arrivals.getOrDefault(name, List.of()))) {
        names.add(name);
        lostShare += share;
      }
    }
    long newNodes =
        Dimension.NODE.group(later).keySet().stream()
            .filter(name -> !byNode.containsKey(name))
            .count();
    long stranded =
        periods.both().filter(each -> names.contains(each.node) && each.isStranded()).count();
    boolean namesDropped =
        silenceAfter.containsKey(Observation.NO_NODE) && names.size() == byNode.size();
    return names.size() > newNodes && !namesDropped
        ? Optional.of(new StoppedNodes(names, lostShare, stranded))
        : Optional.empty();
  }

  Lead lead(Symptom symptom, Periods where, Waits waits) {
    boolean queued = symptom == Symptom.TTFT;
    String listed =
        String.join(", ", names.subList(0, Math.min(SHOWN_NAMES, names.size())))
            + (names.size() > SHOWN_NAMES ? " and " + (names.size() - SHOWN_NAMES) + " more" : "");
    String reason =
        (queued ? waits.queueWords(where) + " " : "")
            + (names.size() == 1 ? "Node " : "Nodes ")
            + listed
            + ", which had served "
            + Words.percent(share)
            + " of requests, stopped producing tokens."
            + ((stranded == 0 || symptom == Symptom.STRANDED)
                ? ""
                : " Requests that hung or were lost there: " + stranded + ".");
    return new Lead(
        Cause.CAPACITY_DOWN,
        symptom,
        where,
        new Source(names.size() == 1 ? names.get(0) : null, null),
        1 / Math.max(0.01, 1 - share),
        queued ? waits.basis() : Lead.Basis.MEASURED,
        reason);
  }

  private static boolean wasServed(Observation request) {
    return request.hasFirstToken() || request.status == Status.OK;
  }

  /** Such a node is answering, so its trouble is errors. */
  private static boolean failsOutright(List<Observation> arrivals) {
    long errors = arrivals.stream().filter(each -> each.status == Status.ERROR).count();
    return errors >= Periods.MIN_REQUESTS && 2 * errors > arrivals.size();
  }

  /** For each node, the most requests in a row that other nodes served. */
  private static Map<String, Integer> longestSilences(List<Observation> served) {
    Map<String, Integer> last = new HashMap<>();
    Map<String, Integer> longest = new HashMap<>();
    for (int i = 0; i < served.size(); i++) {
      String node = served.get(i).node;
      longest.merge(node, i - last.getOrDefault(node, -1) - 1, Math::max);
      last.put(node, i);
    }
    last.forEach((node, index) -> longest.merge(node, served.size() - index - 1, Math::max));
    return longest;
  }
}
