package dev.tachline.core.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Weighs one model's evidence. What callers bring (arrivals, prompts) cannot be caused by the
 * engine, so it comes first. Queues, stalls and failures may follow from anything, so they are
 * causes only when nothing explains them.
 */
final class Reasoning {
  /** Enough to prefer a change in demand to an unexplained loss of capacity. */
  private static final double HINT = 1.8;

  private static final Comparator<Lead> LARGEST_FIRST =
      Comparator.comparingDouble(lead -> -lead.factor());

  private final Periods periods;
  private final Waits waits;
  private final Decoding decoding;
  private final Traffic traffic;
  private final Prompts prompts;
  private final LostTime lostTime;
  private final Optional<Lead> failures;
  private final List<Lead> leads = new ArrayList<>();

  /** Something that more load can cause. */
  private record Strain(Symptom symptom, Periods where) {}

  private Reasoning(Periods periods) {
    this.periods = periods;
    this.waits = new Waits(periods);
    this.decoding = new Decoding(periods);
    this.traffic = new Traffic(periods);
    this.prompts = new Prompts(waits);
    this.lostTime = new LostTime(waits);
    this.failures = Failures.lead(periods);
  }

  /** Root causes first. */
  static List<Lead> leads(Periods periods) {
    return new Reasoning(periods).weigh();
  }

  private List<Lead> weigh() {
    Optional<Strain> strain = strain();
    Optional<StoppedNodes> stopped = StoppedNodes.find(periods);
    addDemand(strain, Bar.SURE - 0.3);
    stopped.flatMap(nodes -> stoppedLead(nodes, strain)).ifPresent(leads::add);
    decoding
        .lead(!leads.isEmpty() || traffic.rose(Bar.LIKELY) || stopped.isPresent())
        .ifPresent(this::addSlowDecode);
    Optional<Interference> interference =
        Interference.find(waits, decoding)
            .or(() -> hugePrompts().flatMap(lead -> Interference.inferFromTpot(decoding, lead)));
    Optional<Lead> firstGap = FirstGap.lead(decoding);
    firstGap.filter(lead -> lead.basis() == Lead.Basis.MEASURED).ifPresent(leads::add);
    if (leads.isEmpty() && interference.filter(Interference::heavy).isEmpty()) {
      addUnexplainedWait(strain);
    }
    leads.sort(LARGEST_FIRST);
    interference.ifPresent(this::addInterference);
    firstGap.filter(lead -> lead.basis() != Lead.Basis.MEASURED).ifPresent(this::addFirstGap);
    boolean overloaded = !leads.isEmpty() && strain.isPresent();
    Stages.leads(periods).forEach(this::addByFactor);
    failures.ifPresent(lead -> leads.add(overloaded ? leads.size() : 0, lead));
    return leads;
  }

  private Optional<Strain> strain() {
    return waits
        .queued
        .map(rise -> new Strain(Symptom.TTFT, rise.where()))
        .or(() -> decoding.muchSlower().map(rise -> new Strain(Symptom.TPOT, rise.where())))
        .or(
            () ->
                failures
                    .filter(lead -> Failures.areRefusals(lead.where()))
                    .map(lead -> new Strain(Symptom.FAILURES, lead.where())));
  }

  private void addDemand(Optional<Strain> strain, double z) {
    strain
        .flatMap(found -> traffic.lead(z, waits, found.symptom, found.where))
        .ifPresent(leads::add);
    prompts.longer(z).ifPresent(leads::add);
    prompts.fewerHits(z).ifPresent(leads::add);
  }

  /** A node that leaves and hurts nobody is no finding. */
  private Optional<Lead> stoppedLead(StoppedNodes nodes, Optional<Strain> strain) {
    return strain
        .or(() -> failures.map(lead -> new Strain(Symptom.FAILURES, lead.where())))
        .or(
            () ->
                nodes.stranded() < 2
                    ? Optional.empty()
                    : Optional.of(new Strain(Symptom.FAILURES, periods)))
        .map(found -> nodes.lead(found.symptom, found.where));
  }

  /** Without node names, lost nodes show as fuller batches on the rest, under a lower ceiling. */
  private void addSlowDecode(Lead slow) {
    boolean nameless = periods.both().allMatch(each -> each.node.isEmpty());
    if (!(nameless && slow.factor() < 1.7 && lostTime.ceilingFell())) {
      leads.add(slow);
    }
  }

  private void addUnexplainedWait(Optional<Strain> strain) {
    Optional<Lead> lost = lostTime.lead();
    if (lost.filter(lead -> lead.basis() == Lead.Basis.ELIMINATION).isPresent()) {
      addDemand(strain, HINT);
    }
    if (leads.isEmpty()) {
      lost.ifPresent(leads::add);
    }
  }

  /** Stalls lead when a few huge prompts cause them. Otherwise they follow from the rest. */
  private void addInterference(Interference found) {
    boolean leading =
        leads.stream()
            .allMatch(
                other ->
                    switch (other.cause()) {
                      case LONGER_PROMPTS -> found.heavy() && prompts.fewAreHuge();
                      case TRAFFIC_UP ->
                          found.heavy()
                              && (!traffic.rose(Bar.LIKELY)
                                  || (traffic.factor() < 1.6 && other.source().tenant() != null));
                      case SLOW_DECODE -> found.heavy();
                      default -> false;
                    });
    if (leading) {
      leads.add(0, found.lead());
    } else if (found.heavy() && found.lead().source().tenant() != null) {
      leads.add(found.lead());
    }
  }

  /** A full decoder, or another's prefill, also delays a second token. */
  private void addFirstGap(Lead found) {
    if (leads.isEmpty()) {
      leads.add(found);
    } else if (leads.stream().allMatch(other -> other.basis() == Lead.Basis.ELIMINATION)) {
      leads.add(0, found);
    }
  }

  private void addByFactor(Lead lead) {
    int place = 0;
    while (place < leads.size() && leads.get(place).factor() >= lead.factor()) {
      place++;
    }
    leads.add(place, lead);
  }

  private Optional<Lead> hugePrompts() {
    return leads.stream()
        .filter(lead -> lead.cause() == Cause.LONGER_PROMPTS && prompts.fewAreHuge())
        .findFirst();
  }
}
