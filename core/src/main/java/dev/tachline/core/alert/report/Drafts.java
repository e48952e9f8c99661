package dev.tachline.core.alert.report;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The digests that are still being filled, one for each second of the log. In a backlog a partition
 * reads far ahead of its clock, and what it finds there must keep its own time.
 */
final class Drafts {
  private static final long SECOND_MICROS = 1_000_000;
  private static final int MAX_SECONDS = 8;

  /** Each entry may take a few kilobytes, and all must fit in a record. */
  private static final int MAX_ENTRIES = 500;

  /** The one touched longest ago comes first. */
  private final Map<Long, Digest> bySecond = new LinkedHashMap<>(16, 0.75f, true);

  private final Consumer<Report> output;
  private int namedHits;

  Drafts(Consumer<Report> output) {
    this.output = output;
  }

  /** The digest for a time. Use it before asking for another, which may send this one. */
  Digest at(long timeMicros) {
    long second = timeMicros - Math.floorMod(timeMicros, SECOND_MICROS);
    Digest digest = bySecond.get(second);
    if (namedHits >= 10 * MAX_ENTRIES || (digest != null && entries(digest) >= MAX_ENTRIES)) {
      sendAll();
    } else if (digest != null) {
      return digest;
    } else if (bySecond.size() == MAX_SECONDS) {
      output.accept(requireNonNull(bySecond.remove(bySecond.keySet().iterator().next())));
    }
    return bySecond.computeIfAbsent(second, Digest::new);
  }

  /** Counts a hit here, since the names take room too. */
  void hit(Hits hits, String tenant) {
    namedHits += hits.byTenant().containsKey(tenant) ? 0 : 1;
    hits.count(tenant, 1);
  }

  void sendAll() {
    bySecond.values().forEach(output);
    bySecond.clear();
    namedHits = 0;
  }

  private static int entries(Digest digest) {
    return digest.activity().size()
        + digest.vitals().size()
        + digest.goodput().size()
        + digest.samples().size()
        + digest.spend().size();
  }

  void write(StateWriter out) {
    out.number(namedHits);
    out.number(bySecond.size());
    bySecond.values().forEach(digest -> digest.write(out));
  }

  void replay(StateReader in) {
    bySecond.clear();
    namedHits = in.integer();
    for (int left = in.length(); left > 0; left--) {
      Digest digest = Digest.read(in);
      bySecond.put(digest.timeMicros(), digest);
    }
  }
}
