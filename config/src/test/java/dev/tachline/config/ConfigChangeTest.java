package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigChangeTest extends ConfigFixture {
  private static final String RULES = "rules: [{per_million: {input: %s, output: 2}}]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "slos: [{name: a}] | slos",
        "prices: {bill: [ok]} | prices.bill",
        "prices: {rules: [{per_million: {input: 1, output: 2}}]} | prices.rules",
        "auth: {keys: [{key: k, role: admin}]} | auth.keys",
        "proxy: {keys: [{key: k, tenant: a}]} | proxy.keys"
      })
  void keysPricesAndSlosComeIntoForce(String yaml, String name) {
    assertThat(ConfigChange.between(Configuration.DEFAULT, load(yaml)))
        .isEqualTo(new ConfigChange(load(yaml), List.of(name), List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "labels: [a] | labels",
        "window: 5s | window",
        "timeouts: {lost: 1m} | timeouts.lost",
        "timeouts: {incomplete: 1m} | timeouts.incomplete",
        "timeouts: {horizon: 1h} | timeouts.horizon",
        "prices: {currency: EUR} | prices.currency",
        "billing: {issuer: a} | billing.issuer",
        "billing: {number_prefix: a} | billing.number_prefix",
        "retention: {requests: 1d} | retention",
        "prometheus: {max_series: 1} | prometheus",
        "otlp: {client_spans: false} | otlp",
        "alerts: {webhooks: ['http://a']} | alerts",
        "kafka: {topic_prefix: a} | kafka.topic_prefix",
        "kafka: {partitions: 1} | kafka.partitions",
        "kafka: {replication: 1} | kafka.replication",
        "kafka: {client: {linger.ms: 1}} | kafka.client",
        "kafka: {streams: {poll.ms: 1}} | kafka.streams",
        "registry: {max.retries: 1} | registry",
        "broker: {fsync: true} | broker.fsync"
      })
  void anythingElseIsNamedAndStaysAsItWas(String yaml, String name) {
    assertThat(ConfigChange.between(Configuration.DEFAULT, load(yaml)))
        .isEqualTo(new ConfigChange(Configuration.DEFAULT, List.of(), List.of(name)));
    assertThat(ConfigChange.between(load(yaml), load(yaml)).restartRequired()).isEmpty();
  }

  @Test
  void ratesInANewCurrencyAreNotChargedInTheOldOne() {
    Configuration dollars = load("prices: {" + RULES.formatted(1) + "}");

    ConfigChange change =
        ConfigChange.between(
            dollars, load("prices: {currency: JPY, " + RULES.formatted(150) + "}"));

    assertThat(change.inForce()).isEqualTo(dollars);
    assertThat(change.restartRequired()).containsExactly("prices.currency", "prices.rules");
  }

  @Test
  void aFileWithNoRulesLeavesThePricesInForce() {
    Configuration priced = load("prices: {" + RULES.formatted(1) + "}");

    ConfigChange change = ConfigChange.between(priced, load("slos: [{name: a}]"));

    assertThat(change.inForce().policy().prices()).isEqualTo(priced.policy().prices());
    assertThat(change.applied()).containsExactly("slos");
    assertThat(change.restartRequired()).containsExactly("prices.rules");
  }

  @Test
  void theDigestFollowsWhatIsMeantAndNotHowItIsWritten() {
    String slo = "slos: [{name: a, match: {%s}}]\nprices: {%s}";
    String digest = digest(slo.formatted("labels.x: 1, labels.y: 2", RULES.formatted("1.5")));

    assertThat(digest(slo.formatted("labels: {y: 2, x: 1}", RULES.formatted("1.50"))))
        .isEqualTo(digest);
    assertThat(digest(slo.formatted("labels.x: 1, labels.y: 3", RULES.formatted("1.5"))))
        .isNotEqualTo(digest);
    assertThat(digest(slo.formatted("labels.x: 1, labels.y: 2", RULES.formatted("1.6"))))
        .isNotEqualTo(digest);
  }

  private String digest(String yaml) {
    return PolicyDigest.of(load(yaml).policy());
  }
}
