package dev.tachline.app.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.diagnosis.Explanation;
import dev.tachline.core.diagnosis.Finding;
import dev.tachline.core.event.Micros;

/** An explanation as the route and the command give it. */
final class ExplanationJson {
  private ExplanationJson() {}

  static ObjectNode of(Explanation explanation) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode findings = json.putArray("findings");
    for (Finding finding : explanation.findings()) {
      findings
          .addObject()
          .put("cause", finding.cause().key())
          .put("metric", finding.metric())
          .put("model", finding.model())
          .put("tenant", finding.tenant())
          .put("node", finding.node())
          .put("inferred", finding.inferred())
          .put("evidence", finding.evidence());
    }
    ArrayNode compared = json.putArray("compared");
    for (Explanation.Compared each : explanation.compared()) {
      ObjectNode model = compared.addObject().put("model", each.model());
      side(model.putObject("before"), each.before());
      side(model.putObject("after"), each.after());
    }
    explanation.notes().forEach(json.putArray("notes")::add);
    return json;
  }

  private static void side(ObjectNode json, Explanation.Side side) {
    json.put("from", Micros.toInstant(side.fromMicros()).toString())
        .put("to", Micros.toInstant(side.toMicros()).toString())
        .put("requests", side.requests());
  }
}
