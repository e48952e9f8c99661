package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.alert.Ceiling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlertsSectionTest extends ConfigFixture {
  @ParameterizedTest
  @CsvSource({
    "p99 ttft > 1s for 2m, 99, ttft, PT1S, PT2M",
    "p999 itl>250ms, 99.9, itl, PT0.25S, PT0S",
    "p99.5  stage.my step > 1.5 s for 1h30m, 99.5, stage.my step, PT1.5S, PT1H30M",
    "max e2e > 1m, 100, e2e, PT1M, PT0S"
  })
  void readsACeiling(
      String text, double percentile, String metric, Duration limit, Duration lasting) {
    assertThat(load("alerts:\n  ceilings:\n    - " + text).alerts().rules().ceilings())
        .extracting(Ceiling::percentile, Ceiling::metric, Ceiling::limit, Ceiling::lasting)
        .containsExactly(tuple(percentile, metric, limit, lasting));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "ceilings: [p99 tftt > 1s] | Did you mean ttft?",
        "ceilings: [p99 queue > 1s] | Did you mean stage.queue?",
        "ceilings: [p99 ttft < 1s] | is not a ceiling",
        "ceilings: [p99 ttft > 1] | has a limit that has no unit",
        "ceilings: [p200 ttft > 1s] | has no such percentile",
        "ceilings: [p99 ttft > 1s, p99 ttft > 1s] | has the same name",
        "ceilings: [{name: x}] | alerts.ceilings[0].rule is missing",
        "ceilings: [{rule: p99 ttft > 1s, by: [nod]}] | Did you mean node?",
        "burn: {windows: [{long: 5m, short: 1h, factor: 2}]} | is longer than long",
        "burn: {min_request: 5} | Did you mean min_requests?",
        "hung: {after: 0s} | is not from 1s to 1h",
        "silent: {after: 2h} | would never fire",
        "budgets: [{tenant: acme, monthly: 0}] | is not above 0",
        "budgets: [{tenant: '*', monthly: 1}, {tenant: acme, monthly: 2}] | is covered by an earlier budget",
        "webhooks: ['http://h/x', 'http://h/x'] | is the same as an earlier receiver",
        "alertmanagers: [{url: 'http://h', secret: x}] | is not a setting"
      })
  void saysWhatIsWrong(String section, String advice) {
    assertThat(onlyFault("alerts: {" + section + "}"))
        .startsWith("t.yaml:1: alerts.")
        .contains(advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'ftp://h/hunter2'",
        "'http://h/hunter2 x'",
        "{url: 'http://h', secret: 'whsec_hunter2!'}",
        "{url: 'http://u:hunter2@h', token: hunter2}"
      })
  void noFaultShowsASecret(String webhook) {
    assertThat(onlyFault("alerts: {webhooks: [" + webhook + "]}")).doesNotContain("hunter2");
  }

  @Test
  void aUserInTheUrlBecomesAHeaderAndIsNeverShown() {
    AlertSettings alerts =
        load("alerts: {alertmanagers: ['https://u:hunter2@h:9093/am']}").alerts();
    assertThat(alerts.receivers().get(0).url()).isEqualTo("https://h:9093/am");
    assertThat(alerts.receivers().get(0).authorization()).isEqualTo("Basic dTpodW50ZXIy");
    assertThat(alerts.toString()).doesNotContain("hunter2", "dTpodW50ZXIy", "h:9093");
  }

  @ParameterizedTest
  @CsvSource({
    "http://h/mail?to=null@example.com, http://h/mail?to=null@example.com",
    "http://ops@h/mail?to=ops@example.com, http://h/mail?to=ops@example.com"
  })
  void anAtSignAfterTheHostStaysInTheUrl(String written, String called) {
    assertThat(load("alerts: {webhooks: ['" + written + "']}").alerts().receivers().get(0).url())
        .isEqualTo(called);
  }

  @Test
  void theManualsExamplesLoadAndItsDefaultsAreTheDefaults() throws IOException {
    environment.put("SLACK_URL", "https://slack.example/hook");
    environment.put("HOOK_SECRET", "secret");
    String page = Files.readString(Path.of(System.getProperty("tachline.root"), "docs/alerts.md"));

    assertThat(
            Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(page)
                .results()
                .map(found -> found.group(1)))
        .hasSizeGreaterThan(5)
        .allSatisfy(
            yaml ->
                assertThat(load(yaml).alerts().equals(AlertSettings.DEFAULT))
                    .as(yaml)
                    .isEqualTo(yaml.contains("enabled: true")));
  }
}
