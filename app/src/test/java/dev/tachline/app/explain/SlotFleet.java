package dev.tachline.app.explain;

import dev.tachline.core.diagnosis.Cause;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A second generator, which shares no code and few ideas with the simulator. A node is a number of
 * slots with no common step. Every duration is noisy, nodes and tenants differ, lengths have heavy
 * tails, only a very long prompt stalls others, and the log is cut off at the end.
 */
final class SlotFleet {
  private static final long START_MICROS = 1_772_445_600_000_000L;
  private static final String[] TENANTS = {"chat", "search", "agents", "batch"};
  private static final double[] SHARES = {0.55, 0.25, 0.15, 0.05};
  private static final double[] PROMPT_SCALES = {0.6, 2, 1, 1.5};

  private record Arrival(double time, int tenant, boolean huge) {}

  @SuppressWarnings("ArrayRecordComponent") // Stalls are added to the gaps in place.
  private record Served(
      Arrival arrival,
      int node,
      int input,
      int cached,
      double outside,
      double admitted,
      double prefill,
      double[] gaps,
      boolean failed) {
    double firstToken() {
      return admitted + prefill;
    }
  }

  private final Random random;
  private final long seed;
  private final @Nullable Cause cause;
  private final int nodes;
  private final int slots;
  private final double gap;
  private final double crowding;
  private final double noise;
  private final double prompt;
  private final double perToken;
  private final double load;
  private final double rate;
  private final double period;
  private final double severity;
  private final int badNode;
  private final int badTenant;
  private final double[] speeds;
  private final double[][] freeAt;
  private final int survivors;

  private SlotFleet(long seed) {
    this.seed = seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    cause = Trial.causeOf(seed);
    nodes = random.nextInt(2, 11);
    slots = random.nextInt(4, 17);
    gap = random.nextDouble(0.004, 0.07);
    crowding = random.nextDouble(0, 0.4);
    noise = random.nextDouble(0.05, 0.35);
    prompt = random.nextDouble(300, 3000);
    perToken = gap * random.nextDouble(3, 10) / prompt;
    load = random.nextDouble(0.3, 0.8);
    double lifetime = 80 * gap * (1 + crowding) + prompt * perToken;
    rate = load * nodes * slots / lifetime;
    period = Math.max(random.nextInt(250, 900) / rate, 12 * lifetime);
    severity = random.nextDouble();
    boolean narrow = random.nextBoolean();
    boolean byNode =
        cause == Cause.SLOW_DECODE || cause == Cause.ERRORS || cause == Cause.KV_TRANSFER;
    boolean byTenant = cause != null && !byNode && cause != Cause.CAPACITY_DOWN;
    badNode = narrow && byNode ? random.nextInt(nodes) : -1;
    badTenant =
        cause == Cause.PREFILL_INTERFERENCE
            ? random.nextInt(1, 4)
            : narrow && byTenant ? random.nextInt(3) : -1;
    speeds = random.doubles(nodes, 0.9, 1.1).toArray();
    freeAt = new double[nodes][slots];
    survivors = cause == Cause.CAPACITY_DOWN ? (int) (nodes * load / (1.05 + severity / 2)) : nodes;
  }

  static Trial draw(long seed) {
    return new SlotFleet(seed).run();
  }

  private Trial run() {
    List<Served> served = arrivals().stream().map(this::serve).toList();
    served.stream()
        .filter(each -> each.arrival.huge)
        .forEach(huge -> served.forEach(other -> stall(other, huge)));
    String node =
        badNode >= 0 ? "gpu" + badNode : survivors == nodes - 1 ? "gpu" + survivors : null;
    return new Trial(
        "slots " + seed,
        cause,
        node,
        badTenant < 0 ? null : TENANTS[badTenant],
        Micros.toInstant(START_MICROS + micros(period)),
        Trial.assemble(
            events ->
                served.stream()
                    .map(this::event)
                    .filter(
                        event ->
                            event.timeMicros() + event.e2eMicros()
                                < START_MICROS + micros(2.1 * period))
                    .forEach(events)));
  }

  /**
   * Of the healthy runs, one in three has less traffic later, and one more, within half the slots.
   */
  private List<Arrival> arrivals() {
    double later = seed % 12 == 10 ? 0.6 : seed % 12 == 11 ? Math.max(1, 0.5 / load) : 1;
    List<Arrival> arrivals = new ArrayList<>();
    for (int tenant = 0; tenant < TENANTS.length; tenant++) {
      double surge =
          cause == Cause.TRAFFIC_UP && (badTenant < 0 || badTenant == tenant)
              ? 1 + ((1.15 + severity) / load - 1) / (badTenant < 0 ? 1 : SHARES[tenant])
              : later;
      for (double time = random.nextExponential() / rate; time < 2 * period; ) {
        arrivals.add(new Arrival(time, tenant, false));
        time += random.nextExponential() / (rate * SHARES[tenant] * (time < period ? 1 : surge));
      }
    }
    for (int i = 0; cause == Cause.PREFILL_INTERFERENCE && i < 8 + 30 * severity; i++) {
      arrivals.add(new Arrival(period * random.nextDouble(1, 2), badTenant, true));
    }
    arrivals.sort(Comparator.comparingDouble(Arrival::time));
    return arrivals;
  }

  private Served serve(Arrival arrival) {
    boolean late = arrival.time >= period;
    int usableNodes = late && survivors > 0 ? survivors : nodes;
    int usableSlots = late && survivors == 0 ? Math.max(1, (int) (slots * load / 1.3)) : slots;
    int first = random.nextInt(usableNodes);
    int second = random.nextInt(usableNodes);
    int node =
        Arrays.stream(freeAt[first]).map(free -> Math.max(free, arrival.time)).sum()
                <= Arrays.stream(freeAt[second]).map(free -> Math.max(free, arrival.time)).sum()
            ? first
            : second;
    Cause hit =
        late && (badNode < 0 || badNode == node) && (badTenant < 0 || badTenant == arrival.tenant)
            ? cause
            : null;
    double input =
        arrival.huge
            ? prompt * random.nextDouble(15, 30)
            : prompt
                * PROMPT_SCALES[arrival.tenant]
                * noisy(0.7)
                * (hit == Cause.LONGER_PROMPTS ? 2.5 + 4 * severity : 1);
    double hitChance =
        cause == Cause.CACHE_HITS_DOWN ? (hit == null ? 0.9 : 0.2 * severity) : seed % 5 * 0.1;
    double cached =
        !arrival.huge && random.nextDouble() < hitChance ? input * random.nextDouble(0.7, 0.95) : 0;
    double outside =
        gap * noisy(0.4)
            + (hit == Cause.SLOW_STAGE ? prompt * perToken * (1.5 + 8 * severity) * noisy(0.3) : 0);
    int slot =
        IntStream.range(0, usableSlots)
            .boxed()
            .min(Comparator.comparingDouble(each -> freeAt[node][each]))
            .orElseThrow();
    double admitted = Math.max(arrival.time + outside, freeAt[node][slot]);
    double prefill = (gap + (input - cached) * perToken) * noisy(noise / 2);
    double busy =
        (double) Arrays.stream(freeAt[node]).filter(free -> free > admitted).count() / slots;
    double pace =
        gap
            * speeds[node]
            * (1 + crowding * busy)
            * (hit == Cause.SLOW_DECODE ? 1.4 + 1.5 * severity : 1);
    double[] gaps =
        random
            .doubles(2 + (int) (78 * noisy(0.6)))
            .map(draw -> pace * noisy(noise) * (draw < 0.002 ? 4 : 1))
            .toArray();
    gaps[0] += hit == Cause.KV_TRANSFER ? gap * (3 + 20 * severity) * noisy(0.3) : 0;
    freeAt[node][slot] = admitted + prefill + Arrays.stream(gaps).sum();
    boolean failed =
        random.nextDouble()
            < 0.005 + (hit == Cause.ERRORS ? (0.07 + 0.2 * severity) * (badNode < 0 ? 1 : 3) : 0);
    return new Served(
        arrival, node, (int) input + 1, (int) cached, outside, admitted, prefill, gaps, failed);
  }

  private static void stall(Served victim, Served huge) {
    double time = victim.firstToken();
    for (int i = 0;
        victim.node == huge.node && time <= huge.admitted && i < victim.gaps.length;
        i++) {
      time += victim.gaps[i];
      if (time > huge.admitted) {
        victim.gaps[i] += Math.max(0, huge.firstToken() - time);
      }
    }
  }

  private Event.Request event(Served request) {
    long[] gaps = Arrays.stream(request.gaps).mapToLong(SlotFleet::micros).toArray();
    long ttft = micros(request.firstToken() - request.arrival.time);
    var stages =
        Map.of(
            "network",
            micros(request.outside),
            "queue",
            micros(request.admitted - request.arrival.time - request.outside),
            "prefill",
            micros(request.prefill));
    var tokens =
        new StatedTokens((long) request.input, (long) request.cached, null, null, null, null);
    return new Event.Request(
        "r" + random.nextLong(),
        START_MICROS + micros(request.arrival.time),
        ttft,
        ttft + Arrays.stream(gaps).sum(),
        gaps,
        null,
        new Attribution(
            "m", TENANTS[request.arrival.tenant], "gpu" + request.node, null, Map.of(), null, null),
        new Outcome(
            request.failed ? Status.ERROR : Status.OK,
            null,
            null,
            tokens,
            null,
            false,
            true,
            stages));
  }

  private double noisy(double spread) {
    return Math.exp(spread * random.nextGaussian() - spread * spread / 2);
  }

  private static long micros(double seconds) {
    return Math.round(seconds * 1e6);
  }
}
