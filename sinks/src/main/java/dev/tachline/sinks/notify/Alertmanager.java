package dev.tachline.sinks.notify;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Receiver;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps one Alertmanager in step with the board. It is sent the whole state each time, so either
 * side can restart or miss a call.
 */
final class Alertmanager implements Worker.Job {
  private static final String PATH = "/api/v2/alerts";
  private static final Duration IDLE = Duration.ofMillis(200);
  private static final int ALERTS_PER_CALL = 200;

  /** How long an alert stands without a word from us. It must outlast our own restart. */
  private static final Duration LEASE = Duration.ofMinutes(15);

  private final Receiver receiver;
  private final String url;
  private final String pipeline;
  private final AlertBoard board;
  private final TopicTail source;
  private final Caller caller;
  private final Duration resend;
  private long sentVersion = -1;
  private long resendNanos;

  Alertmanager(
      Receiver receiver,
      String pipeline,
      AlertBoard board,
      TopicTail source,
      Caller caller,
      Duration resend) {
    this.receiver = receiver;
    this.url =
        receiver.url().contains(PATH)
            ? receiver.url()
            : receiver.url().replaceFirst("/*(\\?.*)?$", PATH + "$1");
    this.pipeline = pipeline;
    this.board = board;
    this.source = source;
    this.caller = caller;
    this.resend = resend;
  }

  @Override
  public void step() throws InterruptedException {
    Thread.sleep(IDLE.toMillis());
    // Half a history would show alerts as firing that were resolved long ago.
    if (!source.awaitLoaded(IDLE) || !caller.isDue()) {
      return;
    }
    long version = board.version();
    if ((version != sentVersion || System.nanoTime() - resendNanos >= 0) && send(Instant.now())) {
      sentVersion = version;
      resendNanos = System.nanoTime() + resend.toNanos();
    }
  }

  private boolean send(Instant now) throws InterruptedException {
    Set<Map<String, String>> seen = new HashSet<>();
    List<ObjectNode> alerts =
        board.all().stream()
            .filter(alert -> receiver.severities().contains(alert.severity()))
            .filter(alert -> alert.firing() || alert.timeMicros() > Micros.of(now.minus(LEASE)))
            .filter(alert -> seen.add(labels(alert)))
            .map(alert -> json(alert, now))
            .toList();
    boolean whole = true;
    for (int from = 0; from < alerts.size(); from += ALERTS_PER_CALL) {
      ArrayNode batch =
          JsonNodeFactory.instance
              .arrayNode()
              .addAll(alerts.subList(from, Math.min(alerts.size(), from + ALERTS_PER_CALL)));
      Caller.Result result = caller.post(url, batch.toString(), Map.of());
      if (result == Caller.Result.FAILED) {
        return false;
      }
      whole &= result == Caller.Result.DELIVERED;
    }
    return whole;
  }

  /** These are the alert's identity there, so none of them changes while it fires. */
  private Map<String, String> labels(Alert alert) {
    Subject subject = alert.subject();
    String kind =
        Pattern.compile("(?:^|_)(.)")
            .matcher(alert.kind().key())
            .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    Map<String, String> labels =
        new TreeMap<>(
            Map.of(
                "alertname",
                "Tachline" + kind,
                "alert_id",
                alert.id(),
                "severity",
                alert.severity().key(),
                "pipeline",
                pipeline));
    Optional.ofNullable(subject.rule()).ifPresent(rule -> labels.put("rule", rule));
    Optional.ofNullable(subject.model()).ifPresent(model -> labels.put("model", model));
    Optional.ofNullable(subject.node()).ifPresent(node -> labels.put("node", node));
    Optional.ofNullable(subject.tenant()).ifPresent(tenant -> labels.put("tenant", tenant));
    return labels;
  }

  private ObjectNode json(Alert alert, Instant now) {
    Facts facts = alert.facts();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    labels(alert).forEach(json.putObject("labels")::put);
    ObjectNode annotations = json.putObject("annotations").put("summary", facts.summary());
    if (facts.cause() != null) {
      annotations
          .put("cause", facts.cause())
          .put("description", requireNonNullElse(facts.evidence(), ""));
    }
    if (!facts.tenants().isEmpty()) {
      annotations.put("tenants", AlertJson.tenants(facts));
    }
    ObjectNode whole = AlertJson.of(alert);
    Stream.of("numbers", "amounts")
        .flatMap(name -> whole.path(name).properties().stream())
        .forEach(figure -> annotations.put(figure.getKey(), figure.getValue().asText()));
    // The brokers' clock may be ahead of ours, and an end in the future would not resolve.
    long nowMicros = Micros.of(now);
    return json.put("startsAt", AlertJson.time(Math.min(alert.startedMicros(), nowMicros)))
        .put(
            "endsAt",
            AlertJson.time(
                alert.firing()
                    ? Micros.of(now.plus(LEASE))
                    : Math.min(alert.timeMicros(), nowMicros)));
  }
}
