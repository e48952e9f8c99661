package dev.tachline.core.summary;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Summaries by group, built from requests or from stored windows. */
public final class Report {
  private final GroupBy groupBy;
  private final Map<List<String>, Summary> groups = new HashMap<>();

  public Report(GroupBy groupBy) {
    this.groupBy = groupBy;
  }

  /**
   * One group's totals.
   *
   * @param key its value in each dimension, in the order asked for
   * @param spanMicros the time that its rates are taken over: from the first arrival to the last
   *     finish of all the groups that it overlaps, directly or through others. So the rates of one
   *     fleet's tenants add up, and runs made at different times keep their own.
   */
  public record Group(Map<String, String> key, Summary summary, long spanMicros) {}

  public void add(RequestRecord request) {
    summaryOf(request.identity()).add(request);
  }

  public void merge(Identity series, Summary summary) {
    summaryOf(series).merge(summary);
  }

  public GroupBy groupBy() {
    return groupBy;
  }

  /** How many groups are held, with or without a finished request. */
  public int size() {
    return groups.size();
  }

  /** The groups in which a request finished, sorted by key. */
  public List<Group> groups() {
    NavigableMap<Long, Long> spans = spans();
    return groups.entrySet().stream()
        .filter(group -> group.getValue().requests() != 0)
        .sorted(Map.Entry.comparingByKey(GroupBy::compareKeys))
        .map(
            group ->
                new Group(
                    groupBy.named(group.getKey()),
                    group.getValue(),
                    spanOf(group.getValue(), spans)))
        .toList();
  }

  /** The stretches of time that groups took up, joined where they overlap: ends by starts. */
  private NavigableMap<Long, Long> spans() {
    NavigableMap<Long, Long> each = new TreeMap<>();
    for (Summary summary : groups.values()) {
      if (summary.firstMicros() != null) {
        each.merge(summary.firstMicros(), requireNonNull(summary.lastMicros()), Math::max);
      }
    }
    NavigableMap<Long, Long> joined = new TreeMap<>();
    each.forEach(
        (first, last) -> {
          Map.Entry<Long, Long> before = joined.lastEntry();
          joined.merge(
              before != null && first <= before.getValue() ? before.getKey() : first,
              last,
              Math::max);
        });
    return joined;
  }

  private static long spanOf(Summary summary, NavigableMap<Long, Long> spans) {
    Long first = summary.firstMicros();
    Map.Entry<Long, Long> span = first == null ? null : spans.floorEntry(first);
    return span == null ? 0 : span.getValue() - span.getKey();
  }

  /** The summary of the identity's group, to add to. */
  public Summary summaryOf(Identity identity) {
    return groups.computeIfAbsent(groupBy.keyOf(identity), key -> new Summary());
  }
}
