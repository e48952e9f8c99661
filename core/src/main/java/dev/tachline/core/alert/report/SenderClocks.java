package dev.tachline.core.alert.report;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.assembly.Pulse;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells live requests from a backfill. A live one is dated about now. One that is dated otherwise
 * is live only if its sender has kept that same distance from the log's clock for a while, as a
 * wrong clock or a slow shipper does and a backfill does not.
 */
final class SenderClocks {
  private static final long NEAR_SECONDS = 30;
  private static final long STEADY_SECONDS = 5;
  private static final long MAX_BEHIND_SECONDS = 15 * 60;
  private static final long PROOF_MICROS = 15_000_000;
  private static final long MEMORY_MICROS = 3_600_000_000L;
  private static final int MAX_SENDERS = 2000;

  /** Only the senders whose clocks are off. */
  private final Map<Subject, Offset> offsets = new HashMap<>();

  private boolean changed;

  /** The lag on trial since a time, and the one that was last proven. */
  private record Offset(long trialSeconds, long sinceMicros, @Nullable Long provenSeconds) {}

  /** Learns from a request that has just made progress. */
  void observe(Subject lane, Pulse pulse) {
    long lag = pulse.lagSeconds();
    if (Math.abs(lag) <= NEAR_SECONDS || lag > MAX_BEHIND_SECONDS) {
      return;
    }
    long now = pulse.progressMicros();
    Offset known = offsets.get(lane);
    if (known == null && offsets.size() >= MAX_SENDERS) {
      return;
    }
    if (known == null || Math.abs(lag - known.trialSeconds) > STEADY_SECONDS) {
      offsets.put(lane, new Offset(lag, now, known == null ? null : known.provenSeconds));
      changed = true;
    } else if (now - known.sinceMicros >= PROOF_MICROS) {
      offsets.put(lane, new Offset(lag, now, lag));
      changed = true;
    }
  }

  boolean isLive(Subject lane, Pulse pulse) {
    if (Math.abs(pulse.lagSeconds()) <= NEAR_SECONDS) {
      return true;
    }
    Offset known = offsets.get(lane);
    return known != null
        && known.provenSeconds != null
        && Math.abs(pulse.lagSeconds() - known.provenSeconds) <= NEAR_SECONDS;
  }

  /** A request that is still open gets more doubt: one from the future is in no backfill. */
  boolean isLiveWhileOpen(Subject lane, Pulse pulse) {
    return pulse.lagSeconds() <= 2 * NEAR_SECONDS || isLive(lane, pulse);
  }

  /** The sender's proven lag, or 0. */
  long lagMicros(Subject lane) {
    Offset known = offsets.get(lane);
    return known == null || known.provenSeconds == null ? 0 : known.provenSeconds * 1_000_000;
  }

  void forgetIdle(long nowMicros) {
    changed |= offsets.values().removeIf(offset -> nowMicros - offset.sinceMicros > MEMORY_MICROS);
  }

  void write(StateWriter out, boolean whole) {
    if (out.flag(whole || changed)) {
      Saved.write(
          out,
          offsets,
          Subject::write,
          (offset, to) -> {
            to.number(offset.trialSeconds);
            to.number(offset.sinceMicros);
            to.optionalNumber(offset.provenSeconds);
          });
    }
    changed = false;
  }

  void replay(StateReader in) {
    if (in.flag()) {
      offsets.clear();
      Saved.read(
          in,
          offsets,
          Subject::read,
          from -> new Offset(from.number(), from.number(), from.optionalNumber()));
    }
  }
}
