package dev.tachline.gateway.simulate;

import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import dev.tachline.core.scenario.Workload;
import java.util.Arrays;

/** Makes one workload's requests. */
final class Callers {
  // Bursts take a sixth of the time, so the mean rate is the stated one.
  private static final double BURST_FACTOR = 3;
  private static final double CALM_FACTOR = 0.6;
  private static final double BURST_MICROS = 2e6;
  private static final double CALM_MICROS = 10e6;

  private static final double LONG_PROMPT_SPREAD = 0.2;

  private final Workload workload;
  private final Scope place;
  private final Agenda agenda;
  private final Conditions conditions;
  private final Fleet fleet;
  private final Dice dice;
  private final long firstBlock;
  private long endMicros;
  private boolean bursting = true;
  private double spellEndMicros;

  Callers(
      Workload workload,
      Agenda agenda,
      Conditions conditions,
      Fleet fleet,
      Dice dice,
      long endMicros) {
    this.workload = workload;
    this.place = new Scope(workload.model(), workload.tenant(), null);
    this.agenda = agenda;
    this.conditions = conditions;
    this.fleet = fleet;
    this.dice = dice;
    this.endMicros = endMicros;
    this.firstBlock = (long) dice.below(Integer.MAX_VALUE) << 32;
  }

  /** Candidates come at the highest rate there can be, and are thinned to the rate in force. */
  void startUsualTraffic() {
    boolean bursty = workload.arrivals() == Workload.Arrivals.BURSTY;
    double peak = conditions.peakFactor(Kind.TRAFFIC_UP, place) * (bursty ? BURST_FACTOR : 1);
    repeat(
        workload.ratePerSecond() * peak,
        () -> {
          double factor = conditions.factor(Kind.TRAFFIC_UP, place) * (bursty ? burstFactor() : 1);
          if (dice.chance(factor / peak)) {
            fleet.arrive(workload, usualPrompt());
          }
        });
  }

  void startLongPrompts(Incident incident) {
    if (incident.kind() != Kind.PREFILL_INTERFERENCE || !incident.scope().covers(place)) {
      return;
    }
    repeat(
        incident.ratePerSecond(),
        () -> {
          if (incident.isActive(agenda.nowMicros())) {
            fleet.arrive(
                workload,
                Prompt.unshared(
                    dice.logNormal(incident.size(), LONG_PROMPT_SPREAD), answerTokens()));
          }
        });
  }

  /** Sends a request of a trace, and more of the same size in a surge. */
  void replay(Prompt prompt) {
    double copies = conditions.factor(Kind.TRAFFIC_UP, place);
    for (int copy = 0; dice.chance(copies - copy); copy++) {
      agenda.after(copy == 0 ? 0 : dice.uniform() * 1e6, () -> fleet.arrive(workload, prompt));
    }
  }

  void stop() {
    endMicros = agenda.nowMicros();
  }

  private void repeat(double ratePerSecond, Runnable action) {
    double waitMicros = dice.exponential(1e6 / ratePerSecond);
    if ((double) agenda.nowMicros() + waitMicros < (double) endMicros) {
      agenda.after(
          waitMicros,
          () -> {
            if (agenda.nowMicros() <= endMicros) {
              action.run();
              repeat(ratePerSecond, action);
            }
          });
    }
  }

  private double burstFactor() {
    while (spellEndMicros <= (double) agenda.nowMicros()) {
      bursting = !bursting;
      spellEndMicros += dice.exponential(bursting ? BURST_MICROS : CALM_MICROS);
    }
    return bursting ? BURST_FACTOR : CALM_FACTOR;
  }

  private Prompt usualPrompt() {
    Workload.Lengths lengths = workload.lengths();
    int shared = lengths.prefixTokens();
    long[] blocks = new long[(shared + Prompt.BLOCK_TOKENS - 1) / Prompt.BLOCK_TOKENS];
    long first = firstBlock + (long) dice.below(lengths.prefixes()) * blocks.length;
    Arrays.setAll(blocks, i -> first + i);
    double own = dice.logNormal(lengths.inputTokens() - shared, lengths.spread());
    return new Prompt(Prompt.whole(shared + own), Prompt.whole(answerTokens()), blocks, shared);
  }

  private double answerTokens() {
    return dice.logNormal(workload.lengths().outputTokens(), workload.lengths().spread());
  }
}
