package dev.tachline.core.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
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
    addDemand(strain, Bar.CLEAR);
    stopped.flatMap(nodes -> stoppedLead(nodes, strain)).ifPresent(leads::add);
    decoding
        .lead(!leads.isEmpty() || traffic.rose(Bar.LIKELY) || stopped.isPresent())
        .ifPresent(this::addSlowDecode);
    Optional<Interference> interference =
        Interference.find(waits, decoding, prompts.grew() ? Bar.LIKELY : Bar.SURE)
            .map(found -> hugePrompts().map(found::besides).orElse(found))
            .or(() -> hugePrompts().flatMap(lead -> Interference.inferFromTpot(decoding, lead)));
    Optional<Lead> firstGap = FirstGap.lead(decoding);
    firstGap.filter(lead -> lead.basis() == Lead.Basis.MEASURED).ifPresent(leads::add);
    boolean explained = !leads.isEmpty();
    leads.addAll(Stages.leads(periods));
    leads.sort(LARGEST_FIRST);
    if (!explained && interference.filter(Interference::heavy).isEmpty()) {
      addUnexplainedWait(strain);
    }
    interference.ifPresent(this::addInterference);
    // A full decoder, or another's prefill, also delays a second token.
    if (!explained
        && !lostTime.ceilingFell()
        && interference.filter(Interference::fresh).isEmpty()
        && leads.stream().noneMatch(lead -> lead.cause() == Cause.PREFILL_INTERFERENCE)) {
      firstGap.ifPresent(lead -> leads.add(0, lead));
    }
    failures.ifPresent(lead -> leads.add(isSymptom(lead, strain) ? leads.size() : 0, lead));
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
                    : Optional.of(
                        new Strain(
                            Symptom.STRANDED,
                            periods.where(each -> nodes.names().contains(each.node)))))
        .map(found -> nodes.lead(found.symptom, found.where, waits));
  }

  private void addSlowDecode(Lead slow) {
    // Without node names, lost nodes show as fuller batches on the rest, under a lower ceiling.
    boolean nodesLost =
        periods.both().allMatch(each -> each.node.isEmpty())
            && slow.factor() < 1.7
            && lostTime.ceilingFell();
    // Where prefill is chunked, enough of it slows every step.
    boolean crowded =
        leads.stream()
            .anyMatch(
                lead ->
                    (lead.cause() == Cause.LONGER_PROMPTS || lead.cause() == Cause.CACHE_HITS_DOWN)
                        && lead.factor() >= 1.5);
    if (!nodesLost && !crowded) {
      // Slow answers were all that spoke against the traffic, and it does not account for them.
      leads.removeIf(lead -> lead.cause() == Cause.TRAFFIC_UP && lead.symptom() == Symptom.TPOT);
      leads.add(slow);
    }
  }

  private void addUnexplainedWait(Optional<Strain> strain) {
    Optional<Lead> lost = lostTime.lead();
    int known = leads.size();
    // On a second look, a hint would turn any passing burst into a finding.
    if (periods.caution() == 0
        && lost.filter(lead -> lead.basis() == Lead.Basis.ELIMINATION).isPresent()) {
      addDemand(strain, HINT);
    }
    if (leads.size() == known) {
      lost.ifPresent(leads::add);
    }
  }

  /** Stalls lead when a few huge prompts cause them. Otherwise they follow from the rest. */
  private void addInterference(Interference found) {
    double hugeWork = found.heavy() ? hugePrompts().map(Lead::factor).orElse(0.0) : 0;
    if (hugeWork > 0) {
      // A node that works through huge prompts has few first tokens to show.
      leads.removeIf(
          other -> other.cause() == Cause.CAPACITY_DOWN && other.factor() < 2 * hugeWork);
      // The huge prompts are not cached, which is no fault of the cache.
      String tenant = found.lead().source().tenant();
      leads.removeIf(
          other ->
              other.cause() == Cause.CACHE_HITS_DOWN
                  && tenant != null
                  && tenant.equals(other.source().tenant()));
    }
    if (leads.stream().allMatch(other -> outranks(found, other, hugeWork))) {
      leads.add(0, found.lead());
    } else if (found.heavy() && found.lead().source().tenant() != null) {
      leads.add(found.lead());
    }
  }

  private boolean outranks(Interference stalls, Lead other, double hugeWork) {
    boolean sameTenant =
        other.source().tenant() != null
            && Objects.equals(other.source().tenant(), stalls.lead().source().tenant());
    return stalls.heavy()
        && switch (other.cause()) {
          case LONGER_PROMPTS ->
              hugeWork > 0
                  || (stalls.novel() && sameTenant && prompts.hasNeighbours(other.source()));
          case TRAFFIC_UP -> traffic.factor() < Math.max(sameTenant ? 1.6 : 1.3, hugeWork);
          case SLOW_DECODE -> other.factor() < 2;
          default -> false;
        };
  }

  /** An overloaded fleet refuses requests and lets them time out. Failures also bring retries. */
  private boolean isSymptom(Lead failed, Optional<Strain> strain) {
    if (leads.isEmpty() || Failures.areRefusals(failed.where())) {
      return true;
    }
    Lead top = leads.get(0);
    double retries = 1.1 / (1 - Symptom.FAILURES.measure.mean(periods.after()));
    return switch (top.cause()) {
      case TRAFFIC_UP ->
          top.factor() > retries
              || waits.queued.filter(rise -> rise.typical() && rise.factor() >= 3).isPresent();
      case CAPACITY_DOWN ->
          top.basis() != Lead.Basis.ELIMINATION || waits.queued.filter(Rise::typical).isPresent();
      default -> strain.isPresent() || top.cause() == Cause.SLOW_STAGE;
    };
  }

  private Optional<Lead> hugePrompts() {
    return leads.stream()
        .filter(lead -> lead.cause() == Cause.LONGER_PROMPTS && prompts.fewAreHuge(lead.source()))
        .findFirst();
  }
}
