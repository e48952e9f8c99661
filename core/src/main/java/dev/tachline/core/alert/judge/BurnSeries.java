package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.fleet.History;
import dev.tachline.core.alert.report.Goodput;
import dev.tachline.core.alert.report.Hits;
import dev.tachline.core.alert.report.Share;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.Map;

/** The goodput of one SLO and model over the longest burn window. */
final class BurnSeries {
  static final Duration HITS_MEMORY = Duration.ofMinutes(10);

  private final History<Share> shares = new History<>(Share::new, Duration.ofSeconds(1));
  private final History<Hits> hits = new History<>(Hits::new, Duration.ofMinutes(1));
  private long firstMicros = Long.MAX_VALUE;
  private long lastBadMicros;

  void add(long timeMicros, Goodput goodput) {
    shares.add(timeMicros, goodput.share());
    firstMicros = Math.min(firstMicros, timeMicros);
    if (goodput.share().bad() > 0) {
      hits.add(timeMicros, goodput.hits());
      lastBadMicros = Math.max(lastBadMicros, timeMicros);
    }
  }

  Share from(long startMicros) {
    return shares.sumFrom(startMicros);
  }

  /** The tenants with bad requests in the last ten minutes. */
  Map<String, Long> tenantsHit() {
    return hits.sumFrom(0).byTenant();
  }

  long firstMicros() {
    return firstMicros;
  }

  long lastBadMicros() {
    return lastBadMicros;
  }

  /** Says whether nothing is left. */
  boolean age(long nowMicros, Duration memory) {
    shares.age(nowMicros, memory);
    hits.age(nowMicros, HITS_MEMORY);
    return shares.isEmpty();
  }

  void write(StateWriter out) {
    shares.write(out);
    hits.write(out);
    out.number(firstMicros);
    out.number(lastBadMicros);
  }

  void read(StateReader in) {
    shares.read(in, Share::read);
    hits.read(in, Hits::read);
    firstMicros = in.number();
    lastBadMicros = in.number();
  }
}
