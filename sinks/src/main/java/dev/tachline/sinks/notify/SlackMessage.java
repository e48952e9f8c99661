package dev.tachline.sinks.notify;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import java.util.StringJoiner;

/** An alert as Slack's incoming webhooks take it, and those that imitate them. */
final class SlackMessage {
  private SlackMessage() {}

  static ObjectNode of(Alert alert) {
    Facts facts = alert.facts();
    Alert.Resolution resolution = alert.resolution();
    StringJoiner lines = new StringJoiner("\n");
    if (resolution == null) {
      lines.add(escape("FIRING (" + alert.severity().key() + "): " + facts.summary()));
    } else {
      lines.add(
          escape(
              (resolution.expired() ? "EXPIRED" : "RESOLVED") + ". It said: " + facts.summary()));
    }
    if (facts.cause() != null) {
      lines.add(
          escape(
              "Likely cause: " + facts.cause() + ". " + requireNonNullElse(facts.evidence(), "")));
    }
    if (!facts.tenants().isEmpty()) {
      lines.add(escape("Tenants hit: " + AlertJson.tenants(facts)));
    }
    lines.add(
        escape(
            alert.id()
                + ", from "
                + AlertJson.time(alert.startedMicros())
                + (resolution == null ? "" : " to " + AlertJson.time(resolution.timeMicros()))));
    return JsonNodeFactory.instance
        .objectNode()
        .put("text", lines.toString())
        .put("mrkdwn", false)
        .put("unfurl_links", false)
        .put("unfurl_media", false);
  }

  /** Names come from senders, and must make no link, mention or line of their own. */
  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")
        .replaceAll("(?i)@(?=channel|here|everyone|all)", "@\u200b");
  }
}
