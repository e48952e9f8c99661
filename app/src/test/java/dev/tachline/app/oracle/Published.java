package dev.tachline.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.ExpectedSummary;
import dev.tachline.app.api.ReportJson;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** What a pipeline has published, and the checks that it must pass against the oracle. */
public final class Published {
  public final List<RequestRecord> requests = new ArrayList<>();
  public final List<WindowPart> windows = new ArrayList<>();
  public final List<UsagePart> usage = new ArrayList<>();
  public final List<DeadLetter> deadLetters = new ArrayList<>();
  public final Map<Integer, Progress> progress = new HashMap<>();

  public Tally tally() {
    return progress.values().stream().map(Progress::events).reduce(Tally.ZERO, Tally::plus);
  }

  public long sum(ToLongFunction<Progress> field) {
    return progress.values().stream().mapToLong(field).sum();
  }

  /** The time up to which every partition has been read. */
  public long clockMicros() {
    return progress.values().stream().mapToLong(Progress::clockMicros).min().orElse(0);
  }

  public List<WindowPart> windows(WindowKey.Scope scope) {
    return windows.stream().filter(part -> part.key().scope() == scope).toList();
  }

  /** The tenant's parts in which a request finished or was taken back. */
  public List<WindowPart> windowsOf(String tenant) {
    return windows.stream()
        .filter(
            part ->
                tenant.equals(part.key().tenant())
                    && (part.summary().requests() != 0 || part.summary().count(Count.LOST) != 0))
        .toList();
  }

  public long count(Count counter) {
    return windows(WindowKey.Scope.TENANT).stream()
        .mapToLong(part -> part.summary().count(counter))
        .sum();
  }

  public JsonNode summary(String groupBy) {
    Report report = new Report(GroupBy.parse(groupBy));
    windows(groupBy.contains("node") ? WindowKey.Scope.NODE : WindowKey.Scope.TENANT)
        .forEach(part -> report.merge(seriesOf(part.key()), part.summary()));
    return ReportJson.of(report, "USD");
  }

  /** Windows of both scopes, request records and the ledger all tell the truth, once. */
  public void assertAgreesWith(List<Truth> truth, int events) {
    JsonNode byTenant = Oracle.summary(truth, "tenant");
    assertThat(tally().read()).isEqualTo(events);
    assertThat(tally().rejected()).isZero();
    ExpectedSummary.assertMatches(byTenant, summary("tenant"));
    ExpectedSummary.assertMatches(Oracle.summary(truth, "node"), summary("node"));
    assertThat(count(Count.ARRIVALS)).isEqualTo(truth.size());

    Map<String, RequestRecord> latest = new HashMap<>();
    for (RequestRecord record : requests) {
      RequestRecord before = latest.put(record.requestId(), record);
      assertThat(record.revision()).isEqualTo(before == null ? 0 : before.revision() + 1);
    }
    Report fromRecords = new Report(GroupBy.parse("tenant"));
    latest.values().forEach(fromRecords::add);
    ExpectedSummary.assertMatches(byTenant, ReportJson.of(fromRecords, "USD"));

    for (JsonNode group : byTenant.get("groups")) {
      List<UsagePart> ledger =
          usage.stream()
              .filter(part -> part.key().tenant().equals(group.at("/key/tenant").asText()))
              .toList();
      assertThat(
              ledger.stream()
                  .map(UsagePart::cost)
                  .filter(Objects::nonNull)
                  .reduce(BigDecimal.ZERO, BigDecimal::add))
          .isEqualByComparingTo(group.at("/cost/amount").asText());
      assertThat(ledger.stream().mapToLong(UsagePart::requests).sum())
          .isEqualTo(group.at("/requests/total").asLong());
      assertThat(ledger.stream().mapToLong(part -> part.tokens().output()).sum())
          .isEqualTo(group.at("/tokens/output").asLong());
    }
    assertThat(windows).extracting(WindowPart::id).doesNotHaveDuplicates();
    assertThat(usage).extracting(UsagePart::id).doesNotHaveDuplicates();
    assertThat(windows.stream().filter(part -> !part.late()).map(WindowPart::key))
        .doesNotHaveDuplicates();
  }

  private static Identity seriesOf(WindowKey key) {
    String tenant = key.tenant() == null ? "" : key.tenant();
    return new Identity(key.model(), tenant, key.node(), key.useCase(), key.labels(), null, null);
  }
}
