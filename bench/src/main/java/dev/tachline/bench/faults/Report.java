package dev.tachline.bench.faults;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.rig.Output;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/** What a run found. */
final class Report {
  private static final int LISTED_FOR_EACH_PLACE = 4;

  private final ObjectNode json = Output.object();
  private final List<Recovery> recoveries = new ArrayList<>();
  private final List<Audit> audits = new ArrayList<>();
  private final List<String> differences = new ArrayList<>();

  Report(Settings settings) {
    json.put("seed", settings.seed())
        .put("standby_replicas", settings.standbys())
        .put("stream_threads", settings.threads())
        .put("transaction_timeout_s", settings.transactionTimeout().toSeconds());
  }

  void add(Recovery recovery) {
    recoveries.add(recovery);
    Output.progress(
        "    lasted %.1f s, whole %.1f s later, results up to %.1f s old",
        seconds(recovery.lasted()), seconds(recovery.recovery()), seconds(recovery.oldest()));
  }

  void add(String site, Audit audit) {
    audits.add(audit);
    audit.differences().forEach(difference -> differences.add(site + ": " + difference));
  }

  void fullDiskBy(String method) {
    json.put("full_disk", method);
  }

  void caught(String planted) {
    json.put("planted_and_caught", planted);
  }

  void failed(String why) {
    json.put("failure", why);
  }

  boolean passed() {
    return differences.isEmpty() && !json.has("failure");
  }

  List<String> differences() {
    return differences;
  }

  /** The first few of each route or topic, since one slip shows in many figures. */
  List<String> someDifferences() {
    Map<String, Integer> seen = new HashMap<>();
    return differences.stream()
        .filter(
            line -> seen.merge(line.split("[ ,]", 3)[1], 1, Integer::sum) <= LISTED_FOR_EACH_PLACE)
        .toList();
  }

  ObjectNode json() {
    ObjectNode all = json.deepCopy().put("passed", passed());
    all.put("faults", recoveries.stream().mapToInt(each -> each.episode().kinds().size()).sum())
        .put("requests", sum(audit -> audit.truth().requests().size()))
        .put("output_tokens", sum(audit -> audit.truth().outputTokens()))
        .put("events", sum(Audit::records))
        .put("repeats", sum(Audit::repeats))
        .put("poison", sum(Audit::poison))
        .put(
            "worst_percentile_error",
            audits.stream().mapToDouble(Audit::worstPercentileError).max().orElse(0))
        .put("difference_count", differences.size());
    someDifferences().forEach(all.putArray("differences")::add);
    ArrayNode episodes = all.putArray("episodes");
    for (Recovery each : recoveries) {
      ObjectNode episode = episodes.addObject();
      ArrayNode kinds = episode.putArray("faults");
      each.episode().kinds().forEach(kind -> kinds.add(kind.toString()));
      episode
          .put("overlap", each.episode().overlap())
          .put("lasted_s", seconds(each.lasted()))
          .put("recovery_s", seconds(each.recovery()))
          .put("oldest_results_s", seconds(each.oldest()));
    }
    return all;
  }

  List<List<String>> table() {
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Fault", "Lasted (s)", "Recovery (s)", "Oldest results (s)"));
    for (Recovery each : recoveries) {
      table.add(
          List.of(
              each.episode().toString(),
              Double.toString(seconds(each.lasted())),
              Double.toString(seconds(each.recovery())),
              Double.toString(seconds(each.oldest()))));
    }
    return table;
  }

  /** What follows the table. */
  List<String> verdict() {
    ObjectNode all = json();
    List<String> lines = new ArrayList<>();
    if (all.has("full_disk")) {
      lines.add("The full disk was " + all.path("full_disk").asText() + ".");
    }
    if (!all.has("failure")) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%s faults, %s requests, %s events (%s repeats, %s poison): %d differences. Percentiles are within %.2f%%.",
              all.get("faults"),
              all.get("requests"),
              all.get("events"),
              all.get("repeats"),
              all.get("poison"),
              differences.size(),
              100 * all.path("worst_percentile_error").asDouble()));
    }
    lines.addAll(someDifferences());
    if (all.has("planted_and_caught")) {
      lines.add(
          "A double count planted afterwards was caught: "
              + all.path("planted_and_caught").asText());
    }
    return lines;
  }

  private long sum(ToLongFunction<Audit> figure) {
    return audits.stream().mapToLong(figure).sum();
  }

  private static double seconds(Duration time) {
    return Math.round(time.toMillis() / 100.0) / 10.0;
  }
}
