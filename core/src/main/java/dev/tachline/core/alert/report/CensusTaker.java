package dev.tachline.core.alert.report;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.assembly.Pulse;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.Identity;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Counts one partition's open requests, and sorts out those whose silence is past their target. */
final class CensusTaker {
  private static final long SECOND_MICROS = 1_000_000;

  /** With these caps a census of the longest names still fits in a record. */
  private static final int MAX_LANES = 5000;

  private static final int MAX_NAMED_WAITS = 10_000;
  private static final int MAX_WAITS = 100_000;

  private final Policy policy;
  private final long nowMicros;
  private final Map<Subject, Count> lanes = new HashMap<>();
  private int waits;

  private static final class Count {
    private final Map<Census.Wait, Long> late = new HashMap<>();
    private long open;
  }

  CensusTaker(Policy policy, long nowMicros) {
    this.policy = policy;
    this.nowMicros = nowMicros;
  }

  void count(Subject lane, Attribution started, Pulse pulse) {
    Count count = lanes.get(lane);
    if (count == null) {
      if (lanes.size() == MAX_LANES) {
        return;
      }
      count = new Count();
      lanes.put(lane, count);
    }
    count.open++;
    long silentMicros = nowMicros - pulse.progressMicros();
    if (silentMicros < SECOND_MICROS || waits == MAX_WAITS) {
      return;
    }
    Identity identity = Identity.of(started, Attribution.NONE);
    long lateMicros =
        silentMicros
            - Micros.of(target(policy.sloFor(identity), pulse.streaming() ? "itl" : "ttft"));
    if (lateMicros >= SECOND_MICROS) {
      Census.Wait wait =
          new Census.Wait(
              pulse.streaming(),
              silentMicros / SECOND_MICROS,
              lateMicros / SECOND_MICROS,
              waits < MAX_NAMED_WAITS ? identity.tenant() : null);
      waits += count.late.merge(wait, 1L, Long::sum) == 1 ? 1 : 0;
    }
  }

  /** An SLO without this target allows any wait within its e2e, and failing that the default's. */
  private static Duration target(Slo slo, String name) {
    Duration own = slo.targets().getOrDefault(name, slo.targets().get("e2e"));
    return own != null ? own : requireNonNull(Slo.DEFAULT.targets().get(name));
  }

  Census finish(int source, int sources) {
    Map<Subject, Census.Load> loads = new HashMap<>();
    lanes.forEach((lane, count) -> loads.put(lane, new Census.Load(count.open, count.late)));
    return new Census(source, sources, nowMicros, loads);
  }
}
