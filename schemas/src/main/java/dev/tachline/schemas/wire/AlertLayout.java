package dev.tachline.schemas.wire;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes and reads {@code alert.avsc}. */
final class AlertLayout {
  private static final List<String> STATES = List.of("firing", "resolved");
  private static final List<Alert.Severity> SEVERITIES =
      List.of(Alert.Severity.PAGE, Alert.Severity.TICKET);
  private static final List<Alert.Kind> KINDS =
      List.of(
          Alert.Kind.BURN_RATE,
          Alert.Kind.CEILING,
          Alert.Kind.HUNG_REQUESTS,
          Alert.Kind.SILENT,
          Alert.Kind.BUDGET_FORECAST,
          Alert.Kind.BUDGET_EXCEEDED);

  private AlertLayout() {}

  static void write(AvroOutput out, Alert alert) throws IOException {
    Alert.Resolution resolution = alert.resolution();
    Facts facts = alert.facts();
    out.text(alert.id());
    out.symbol(STATES, alert.state());
    out.symbol(KINDS, alert.kind());
    out.symbol(SEVERITIES, alert.severity());
    out.optionalText(alert.subject().rule());
    out.optionalText(alert.subject().model());
    out.optionalText(alert.subject().node());
    out.optionalText(alert.subject().tenant());
    out.number(alert.startedMicros());
    out.optionalNumber(resolution == null ? null : resolution.timeMicros());
    out.flag(resolution != null && resolution.expired());
    out.text(facts.summary());
    out.map(facts.numbers(), AvroOutput::real);
    out.map(facts.amounts(), AvroOutput::decimal);
    out.optionalText(facts.currency());
    out.list(
        List.copyOf(facts.tenants().entrySet()),
        (to, hit) -> {
          to.text(hit.getKey());
          to.number(hit.getValue());
        });
    out.number(facts.tenantsHit());
    out.optionalText(facts.cause());
    out.optionalText(facts.evidence());
  }

  static Alert read(AvroInput in) throws IOException {
    String id = in.text();
    // Whether it is resolved follows from its time. A newer kind of alert is still delivered.
    in.symbol(STATES);
    Alert.Kind kind = requireNonNullElse(in.symbol(KINDS), Alert.Kind.UNKNOWN);
    Alert.Severity severity = requireNonNullElse(in.symbol(SEVERITIES), Alert.Severity.TICKET);
    Subject subject =
        new Subject(in.optionalText(), in.optionalText(), in.optionalText(), in.optionalText());
    long startedMicros = in.number();
    Long resolvedMicros = in.optionalNumber();
    boolean expired = in.flag();
    Facts facts =
        new Facts(
            in.text(),
            in.map(AvroInput::real),
            in.map(AvroInput::decimal),
            in.optionalText(),
            tenants(in),
            in.number(),
            in.optionalText(),
            in.optionalText());
    return new Alert(
        id,
        kind,
        severity,
        subject,
        startedMicros,
        resolvedMicros == null ? null : new Alert.Resolution(resolvedMicros, expired),
        facts);
  }

  private static Map<String, Long> tenants(AvroInput in) throws IOException {
    Map<String, Long> tenants = new HashMap<>();
    in.list(from -> Map.entry(from.text(), from.number()))
        .forEach(hit -> tenants.put(hit.getKey(), hit.getValue()));
    return tenants;
  }
}
