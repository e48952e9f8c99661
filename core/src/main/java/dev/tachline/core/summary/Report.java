package dev.tachline.core.summary;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Summaries by group, built from requests or from stored windows. */
public final class Report {
  private final GroupBy groupBy;
  private final Map<List<String>, Summary> groups = new HashMap<>();

  public Report(GroupBy groupBy) {
    this.groupBy = groupBy;
  }

  /** One group's values, by dimension in the order asked for, and its totals. */
  public record Group(Map<String, String> key, Summary summary) {}

  public void add(RequestRecord request) {
    summaryOf(request.identity()).add(request);
  }

  public void merge(Identity series, Summary summary) {
    summaryOf(series).merge(summary);
  }

  public GroupBy groupBy() {
    return groupBy;
  }

  /** The groups in which a request finished, sorted by key. */
  public List<Group> groups() {
    return groups.entrySet().stream()
        .filter(group -> group.getValue().requests() != 0)
        .sorted(Map.Entry.comparingByKey(Report::compareKeys))
        .map(group -> new Group(named(group.getKey()), group.getValue()))
        .toList();
  }

  /**
   * From the first arrival to the last finish in any group; 0 with no requests. Rates use this one
   * span for every group, so that they add up.
   */
  public long spanMicros() {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (Summary summary : groups.values()) {
      first = Math.min(first, requireNonNullElse(summary.firstMicros(), first));
      last = Math.max(last, requireNonNullElse(summary.lastMicros(), last));
    }
    return first < last ? last - first : 0;
  }

  private Summary summaryOf(Identity identity) {
    return groups.computeIfAbsent(groupBy.keyOf(identity), key -> new Summary());
  }

  private Map<String, String> named(List<String> values) {
    Map<String, String> key = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      key.put(groupBy.dimensions().get(i), values.get(i));
    }
    return key;
  }

  private static int compareKeys(List<String> left, List<String> right) {
    return Arrays.compare(left.toArray(String[]::new), right.toArray(String[]::new));
  }
}
