package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.event.Micros;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Says what stands in the way of closing a month. */
final class Obstacles {
  private static final int NAMES_SHOWN = 10;

  private Obstacles() {}

  static Map<Obstacle, String> find(Drafts drafts, List<Invoice> invoices, PipelineState pipeline) {
    Map<Obstacle, String> found = new EnumMap<>(Obstacle.class);
    InvoiceQuery query = drafts.query();
    Instant end = Micros.toInstant(requireNonNull(drafts.sweepOf(query.tenant())).untilMicros());
    boolean endsNow = query.finalInvoice() && query.until() == null;
    if (!endsNow && pipeline.now().isBefore(end)) {
      found.put(Obstacle.EARLY, "The period is not over until " + end + ".");
    }
    String lag = pipeline.lag(end);
    if (lag != null) {
      found.put(Obstacle.LAG, lag);
    }
    long unpriced = invoices.stream().mapToLong(Invoice::unpricedRequests).sum();
    if (unpriced > 0) {
      Set<String> models = new TreeSet<>();
      invoices.forEach(invoice -> invoice.unpriced().forEach(usage -> models.add(usage.model())));
      found.put(
          Obstacle.UNPRICED,
          String.format(
              Locale.ROOT,
              "%,d billable %s no price (model %s).",
              unpriced,
              unpriced == 1 ? "request has" : "requests have",
              some(models)));
    }
    return found;
  }

  static BillingRefusal refusal(YearMonth month, Map<Obstacle, String> obstacles) {
    StringJoiner text = new StringJoiner("\n").add(month + " was not closed.");
    obstacles.forEach((obstacle, problem) -> text.add(problem + " " + advice(obstacle)));
    return new BillingRefusal(text.toString());
  }

  static String some(Collection<String> names) {
    return names.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "))
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }

  private static String advice(Obstacle obstacle) {
    return switch (obstacle) {
      case EARLY -> "Wait, or pass --allow-early to bill the rest on the next invoice.";
      case LAG ->
          "Let it catch up, or pass --allow-lag to bill what is missing on the next invoice.";
      case UNPRICED -> "Add a price rule, or pass --allow-unpriced to bill it once it has one.";
    };
  }
}
