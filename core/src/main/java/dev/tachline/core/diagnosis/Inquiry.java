package dev.tachline.core.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Answers one question from the request records that it is given, in any order. A request belongs
 * to the period of its arrival, since a saturated fleet finishes fewer than it takes.
 */
public final class Inquiry {
  /** The most requests held. Those farthest from the time in question give way. */
  public static final int MAX_REQUESTS = 100_000;

  private final Question question;
  private final long atMicros;
  private final long windowMicros;
  private final int maxRequests;
  private final PriorityQueue<Observation> held;
  private boolean overflowed;

  public Inquiry(Question question) {
    this(question, MAX_REQUESTS);
  }

  public Inquiry(Question question, int maxRequests) {
    Duration window = question.window();
    this.question = question;
    this.atMicros = question.atMicros();
    this.windowMicros = window == null ? Long.MAX_VALUE : Micros.of(window);
    this.maxRequests = maxRequests;
    // Whole stretches of time are kept, and no sample, as overlaps and concurrency need them.
    this.held =
        new PriorityQueue<>(
            Comparator.comparingLong(
                each ->
                    question.at() == null
                        ? each.arrivalMicros
                        : -Math.abs(each.arrivalMicros - atMicros)));
  }

  public void add(RequestRecord request) {
    Long arrival = request.arrivalMicros();
    String model = question.model();
    if (arrival == null
        || request.status() == Status.INVALID
        || Math.abs(arrival - atMicros) > windowMicros
        || (model != null && !model.equals(request.identity().model()))) {
      return;
    }
    Split split = question.split();
    Boolean suspect =
        split == null
            ? Boolean.valueOf(arrival >= atMicros)
            : arrival < atMicros ? null : split.isCandidate(request.identity());
    if (suspect != null && !request.flags().clockSkew()) {
      held.add(new Observation(request, arrival, suspect));
      if (held.size() > maxRequests) {
        held.remove();
        overflowed = true;
      }
    }
  }

  public Explanation conclude() {
    List<String> notes = new ArrayList<>();
    Map<String, Periods> models = new TreeMap<>();
    byModel()
        .forEach(
            (model, requests) ->
                sides(model, requests, notes).ifPresent(periods -> models.put(model, periods)));
    if (models.isEmpty() && notes.isEmpty()) {
      notes.add("There are no requests to compare.");
    }
    if (overflowed && !question.confidential()) {
      notes.add(
          "There are many requests, so only the "
              + Words.number(maxRequests)
              + (question.at() == null ? " latest" : " nearest in time")
              + " were held.");
    }
    List<ModelCase> cases = examine(models);
    cases.sort(Comparator.comparingDouble(each -> -each.severity()));
    return new Explanation(
        cases.stream().flatMap(this::findings).toList(),
        cases.stream().map(this::compared).toList(),
        notes);
  }

  private Map<String, List<Observation>> byModel() {
    Split split = question.split();
    String joined = split != null && split.name().equals("model") ? split.candidate() : null;
    Map<String, List<Observation>> byModel = new TreeMap<>();
    held.stream()
        .sorted(
            Comparator.comparingLong((Observation each) -> each.arrivalMicros)
                .thenComparingLong(each -> each.finishMicros))
        .forEach(
            each ->
                byModel
                    .computeIfAbsent(
                        joined == null ? each.model : joined, model -> new ArrayList<>())
                    .add(each));
    return byModel;
  }

  private Optional<Periods> sides(String model, List<Observation> requests, List<String> notes) {
    Split split = question.split();
    var periods =
        new Periods(
            requests.stream().filter(each -> !each.suspect).toList(),
            requests.stream().filter(each -> each.suspect).toList(),
            split == null ? atMicros : null,
            0,
            "");
    Periods seen = seen(periods);
    if (Math.min(seen.before().size(), seen.after().size()) >= ModelCase.MIN_REQUESTS) {
      Endings.interpret(requests);
      Occupancy.measure(requests);
      return Optional.of(periods);
    }
    if (seen.both().findAny().isPresent() && notes.size() < 20) {
      notes.add(
          "Model "
              + model
              + " has "
              + Words.number(seen.before().size())
              + (split == null
                  ? " requests before that time and "
                  : " requests of " + requireNonNullElse(split.baseline(), "the rest") + " and ")
              + Words.number(seen.after().size())
              + (split == null ? " after it" : " of " + split.candidate())
              + ", from "
              + Micros.toInstant(
                  seen.both().mapToLong(each -> each.arrivalMicros).min().orElseThrow())
              + " to "
              + Micros.toInstant(
                  seen.both().mapToLong(each -> each.arrivalMicros).max().orElseThrow())
              + ". A comparison needs "
              + ModelCase.MIN_REQUESTS
              + " on each side.");
    }
    return Optional.empty();
  }

  private List<ModelCase> examine(Map<String, Periods> models) {
    boolean fixed = question.split() != null || question.window() != null;
    List<ModelCase> cases = new ArrayList<>();
    models.forEach(
        (model, all) ->
            cases.add(
                fixed
                    ? ModelCase.whole(model, all)
                    : ModelCase.usual(model, all).orShorter().untilRecovery()));
    if (!fixed && cases.stream().allMatch(each -> each.leads().isEmpty())) {
      cases.replaceAll(each -> each.orWider(requireNonNull(models.get(each.model()))));
    }
    return cases;
  }

  private Stream<Finding> findings(ModelCase found) {
    String tenant = question.tenant();
    return found.leads().stream()
        .filter(lead -> tenant == null || TenantView.concerns(lead, found.periods(), tenant))
        .map(
            lead ->
                tenant != null && question.confidential()
                    ? TenantView.confidential(lead, found, tenant)
                    : lead.finding(found.model()));
  }

  private Explanation.Compared compared(ModelCase found) {
    Periods seen = seen(found.periods());
    return new Explanation.Compared(found.model(), side(seen.before()), side(seen.after()));
  }

  private Periods seen(Periods periods) {
    String tenant = question.tenant();
    return tenant == null ? periods : TenantView.own(periods, tenant);
  }

  private Explanation.Side side(List<Observation> requests) {
    return requests.isEmpty()
        ? new Explanation.Side(atMicros, atMicros, 0)
        : new Explanation.Side(
            requests.get(0).arrivalMicros,
            requests.get(requests.size() - 1).arrivalMicros,
            requests.size());
  }
}
