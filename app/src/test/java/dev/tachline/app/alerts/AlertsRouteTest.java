package dev.tachline.app.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.sinks.notify.AlertJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsRouteTest {
  private static final Alert HUNG = AlertTopic.firing("gpu-7");
  private static final Alert OVER = AlertTopic.resolved(AlertTopic.firing("gpu-8"));
  private static final Alert BUDGET =
      new Alert(
          "budget_exceeded-1",
          Alert.Kind.BUDGET_EXCEEDED,
          Alert.Severity.TICKET,
          new Subject("2026-03", null, null, "globex"),
          1,
          null,
          Facts.of("Tenant globex has spent too much.", Map.of(), Map.of()));
  private static final List<Alert> ALL = List.of(HUNG, BUDGET, OVER);

  @ParameterizedTest
  @CsvSource({
    "state, firing, 2",
    "state, resolved, 1",
    "kind, budget_exceeded, 1",
    "severity, page, 2",
    "node, gpu-8, 1",
    "model, llama, 2",
    "tenant, acme, 2",
    "tenant, initech, 0",
    "to, 2000-01-01T00:00:00Z, 1",
    "from, 2999-01-01T00:00:00Z, 2",
    "limit, 1, 1"
  })
  void filters(String name, String value, int found) {
    Endpoint endpoint = Alerting.endpoints(Optional::empty).get(0);
    assertThat(
            AlertsRoute.answer(Call.to(endpoint, List.of(Map.entry(name, value))), ALL)
                .get("alerts"))
        .hasSize(found);
  }

  @Test
  void aTenantLearnsThatItWasHitAndNothingOfTheFleetOrOthers() {
    JsonNode seen = AlertJson.of(AlertsRoute.asSeenBy("acme", HUNG));
    assertThat(seen.get("summary").asText())
        .isEqualTo("A problem with llama hit 5 of your requests.");
    assertThat(((ObjectNode) seen).without("id").toString()).doesNotContain("globex", "gpu-7");
    assertThat(AlertsRoute.asSeenBy("globex", BUDGET)).isEqualTo(BUDGET);
  }
}
