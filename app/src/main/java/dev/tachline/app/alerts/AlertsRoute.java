package dev.tachline.app.alerts;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.notify.AlertBoard;
import dev.tachline.sinks.notify.AlertJson;
import dev.tachline.sinks.notify.Notifier;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code GET /api/v1/alerts}. */
final class AlertsRoute {

  private static final Duration LOAD_WAIT = Duration.ofSeconds(5);
  private static final List<String> KINDS =
      Arrays.stream(Alert.Kind.values()).map(Alert.Kind::key).toList();

  private AlertsRoute() {}

  static Endpoint over(Supplier<Notifier> notifier) {
    return Endpoint.get(
            "/api/v1/alerts", Access.TENANTS, "Alerts that are firing, then recent ones.")
        .takes("state", "kind", "severity", "model", "node", "tenant", "from", "to", "limit")
        .answer(call -> Reply.json(answer(call, board(notifier.get()).all())));
  }

  private static AlertBoard board(Notifier notifier) {
    Optional<AlertBoard> board = Optional.empty();
    try {
      board = notifier.awaitBoard(LOAD_WAIT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return board.orElseThrow(
        () -> new Refusal(503, "The alerts topic is still being read. Try again."));
  }

  static ObjectNode answer(Call call, List<Alert> all) {
    String own = call.ownTenant();
    int limit = call.limit(500, 50_000);
    // Filters see only what the caller may, or they would give the rest away.
    List<Alert> found =
        all.stream()
            .filter(alert -> concerns(alert, call.text("tenant")))
            .map(alert -> own == null ? alert : asSeenBy(own, alert))
            .filter(filter(call))
            .toList();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.putArray("alerts").addAll(found.stream().limit(limit).map(AlertJson::of).toList());
    return json.put("firing", found.stream().filter(Alert::firing).count())
        .put("truncated", found.size() > limit);
  }

  private static Predicate<Alert> filter(Call call) {
    List<String> states = call.choices("state", List.of("firing", "resolved"));
    List<String> kinds = call.choices("kind", KINDS);
    List<String> severities = call.choices("severity", List.of("page", "ticket"));
    String model = call.text("model");
    String node = call.text("node");
    Instant from = call.range().from();
    Instant to = call.range().to();
    return alert ->
        isAmong(alert.state(), states)
            && isAmong(alert.kind().key(), kinds)
            && isAmong(alert.severity().key(), severities)
            && (model == null || model.equals(alert.subject().model()))
            && (node == null || node.equals(alert.subject().node()))
            && (from == null
                || alert.firing()
                || !Micros.toInstant(alert.timeMicros()).isBefore(from))
            && (to == null || Micros.toInstant(alert.startedMicros()).isBefore(to));
  }

  private static boolean isAmong(String word, List<String> wanted) {
    return wanted.isEmpty() || wanted.contains(word);
  }

  private static boolean concerns(Alert alert, @Nullable String tenant) {
    return tenant == null
        || tenant.equals(alert.subject().tenant())
        || alert.facts().tenants().containsKey(tenant);
  }

  /** A tenant learns that it was hit, and nothing of the fleet or of the others on it. */
  static Alert asSeenBy(String tenant, Alert alert) {
    Subject subject = alert.subject();
    Facts facts = alert.facts();
    if (tenant.equals(subject.tenant())) {
      return alert.with(subject, facts.because(facts.cause(), null));
    }
    long requests = facts.tenants().getOrDefault(tenant, 0L);
    String summary =
        "A problem"
            + (subject.model() == null ? "" : " with " + subject.model())
            + " hit "
            + requests
            + " of your requests.";
    // An operator's name for a rule can hold a customer's.
    return alert.with(
        Subject.lane(subject.model(), null),
        Facts.of(summary, Map.of(), Map.of(tenant, requests)).because(facts.cause(), null));
  }
}
