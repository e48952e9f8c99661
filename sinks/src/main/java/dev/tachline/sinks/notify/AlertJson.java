package dev.tachline.sinks.notify;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.event.Micros;
import java.util.List;

/** An alert as the API and webhooks give it. */
public final class AlertJson {
  private AlertJson() {}

  public static ObjectNode of(Alert alert) {
    Alert.Resolution resolution = alert.resolution();
    Facts facts = alert.facts();
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", alert.id())
            .put("state", alert.state())
            .put("kind", alert.kind().key())
            .put("severity", alert.severity().key())
            .put("rule", alert.subject().rule())
            .put("model", alert.subject().model())
            .put("node", alert.subject().node())
            .put("tenant", alert.subject().tenant())
            .put("started_at", time(alert.startedMicros()))
            .put("resolved_at", resolution == null ? null : time(resolution.timeMicros()))
            .put("expired", resolution != null && resolution.expired())
            .put("summary", facts.summary())
            .put("cause", facts.cause())
            .put("evidence", facts.evidence());
    ObjectNode numbers = json.putObject("numbers");
    facts
        .numbers()
        .forEach(
            (name, value) -> {
              if (value == Math.rint(value) && Math.abs(value) < 1e15) {
                numbers.put(name, value.longValue());
              } else {
                numbers.put(name, value);
              }
            });
    ObjectNode amounts = json.putObject("amounts");
    facts.amounts().forEach((name, amount) -> amounts.put(name, amount.toPlainString()));
    json.put("currency", facts.currency());
    ArrayNode tenants = json.putArray("tenants");
    facts
        .tenants()
        .forEach(
            (tenant, requests) ->
                tenants.addObject().put("tenant", tenant).put("requests", requests));
    return json.put("tenants_hit", facts.tenantsHit());
  }

  static String time(long micros) {
    return Micros.toInstant(micros).toString();
  }

  /** The tenants hit most, as in "acme (12), globex (3) and 4 more". Empty if none was. */
  static String tenants(Facts facts) {
    List<String> named =
        facts.tenants().entrySet().stream()
            .limit(10)
            .map(hit -> hit.getKey() + " (" + hit.getValue() + ")")
            .toList();
    long more = facts.tenantsHit() - named.size();
    return String.join(", ", named) + (more > 0 ? " and " + more + " more" : "");
  }
}
