package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.request.Rates;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest extends ConfigFixture {
  @Test
  void everySettingReachesItsPlace() {
    environment.put("OPS_KEY", "k1\n");
    Configuration loaded =
        load(
            """
            labels: [version, gpu]
            slos:
              - name: chat
                match: {use_case: chat, model: "llama-*", labels.tier: gold, labels: {version: 1.10}}
                targets: {ttft: 300ms, stage.retrieval: 0.08s}
                objective: "0.95"
            prices:
              currency: eur
              bill: [ok, lost]
              rules:
                - name: list
                  match: {tenant: 007}
                  from: 2026-01-01
                  per_million: {input: 1.40, cached_input: 0.26, cache_write: 1.75, output: 4.40, reasoning: 5}
                  tiers:
                    - above_input_tokens: 200_000
                      per_million: {input: 2.80, output: 6.60}
            timeouts: {lost: 5m, incomplete: 1s, horizon: 2d}
            window: 1m
            kafka:
              topic_prefix: prod.llm
              partitions: 12
              replication: 3
              client: {security.protocol: SSL, ssl.enabled.protocols: [TLSv1.2, TLSv1.3], acks: all}
              streams: {num.standby.replicas: 1, group.instance.id: a}
            registry: {basic.auth.user.info: "me:pw"}
            broker: {fsync: true}
            auth:
              keys:
                - {key: "${OPS_KEY}", role: admin}
                - {key: k2, role: ingest}
                - {key: k3, role: tenant, tenant: acme}
            """);

    Slo chat =
        new Slo(
            "chat",
            new Match("llama-*", null, "chat", Map.of("tier", "gold", "version", "1.10")),
            Map.of("ttft", Duration.ofMillis(300), "stage.retrieval", Duration.ofMillis(80)),
            0.95);
    PriceRule list =
        new PriceRule(
            "list",
            new Match(null, "007", null, Map.of()),
            Instant.parse("2026-01-01T00:00:00Z"),
            rates("1.4 0.26 1.75 4.4 5"),
            List.of(new PriceRule.Tier(200_000, rates("2.8 2.8 2.8 6.6 6.6"))));
    assertThat(loaded.policy())
        .isEqualTo(
            new Policy(
                List.of("version", "gpu"),
                List.of(chat),
                new PriceList("EUR", Set.of(Status.OK, Status.LOST), List.of(list)),
                new Timeouts(Duration.ofMinutes(5), Duration.ofSeconds(1), Duration.ofDays(2)),
                Duration.ofMinutes(1)));
    assertThat(loaded.kafka())
        .isEqualTo(
            new KafkaSettings(
                "prod.llm",
                12,
                (short) 3,
                Map.of("security.protocol", "SSL", "ssl.enabled.protocols", "TLSv1.2,TLSv1.3"),
                Map.of("num.standby.replicas", "1", "group.instance.id", "a")));
    assertThat(loaded.registry()).isEqualTo(Map.of("basic.auth.user.info", "me:pw"));
    assertThat(loaded.broker().fsync()).isTrue();
    assertThat(loaded.authKeys())
        .containsExactly(
            new ApiKey("k1", ApiKey.Role.ADMIN, null),
            new ApiKey("k2", ApiKey.Role.INGEST, null),
            new ApiKey("k3", ApiKey.Role.TENANT, "acme"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# nothing\n",
        "---\n",
        "{}",
        "\uFEFF",
        "slos:\nprices: ~\nwindow: null\nkafka: {}\nauth: {keys: []}"
      })
  void whatIsLeftOutHasItsDefault(String yaml) {
    assertThat(load(yaml)).isEqualTo(Configuration.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 0.1",
    "'\"1.40\"', 1.4",
    "3e-7, 0.0000003",
    "1.0e+3, 1000",
    ".5, 0.5",
    "0, 0",
    "010, 10",
    "0.12345678901234567890123456789012345678901234567891, 0.12345678901234567890123456789012345678901234567891"
  })
  void aRateIsReadExactly(String written, BigDecimal expected) {
    assertThat(rule("{per_million: {input: " + written + ", output: 1}}").perMillion().input())
        .isEqualByComparingTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "250us, PT0.00025S",
    "250µs, PT0.00025S",
    "0.1ms, PT0.0001S",
    "500 ms, PT0.5S",
    "1.001s, PT1.001S",
    ".5m, PT30S",
    "1h30m, PT90M",
    "1.5d, PT36H"
  })
  void durationsTakeUnitsAndFractions(String written, Duration expected) {
    assertThat(load("slos: [{targets: {e2e: " + written + "}}]").policy().slos().get(0).targets())
        .isEqualTo(Map.of("e2e", expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-01",
        "2026-03-01T00:00:00Z",
        "2026-03-01T01:00:00+0100",
        "2026-03-01t00:00:00.000z",
        "2026-03-01 05:30:00+05:30"
      })
  void fromIsADateOrATimeWithAZone(String written) {
    assertThat(rule("{from: " + written + ", per_million: {input: 1, output: 1}}").from())
        .isEqualTo(Instant.parse("2026-03-01T00:00:00Z"));
  }

  @Test
  void namesAreMadeFromWhatIsMatched() {
    assertThat(
            rule("{match: {tenant: a, model: m*}, from: 2026-03-01, per_million: {input: 1, output: 1}}")
                .name())
        .isEqualTo("model=m*,tenant=a@2026-03-01T00:00:00Z");
    assertThat(load("slos: [{match: {labels.v: 2}}, {}, {}]").policy().slos())
        .extracting(Slo::name)
        .containsExactly("labels.v=2", "all", "all#2");
  }

  @Test
  void anSloWithOnlyANameHasTheDefaultTargetsAndObjective() {
    assertThat(load("slos: [{name: default}]").policy().slos()).containsExactly(Slo.DEFAULT);
  }

  @Test
  void anEmptyBillListChargesForNothing() {
    assertThat(load("prices: {bill: []}").policy().prices().billed()).isEmpty();
  }

  @Test
  void theWorkedCasesAndTheManualsExamplesLoad() throws IOException {
    Path root = Path.of(System.getProperty("tachline.root"));
    List<String> examples = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root.resolve("app/src/test/resources/cases"))) {
      for (Path file : files.filter(path -> path.endsWith("config.yaml")).toList()) {
        examples.add(Files.readString(file));
      }
    }
    Pattern.compile("(?s)```yaml\n(.*?)```")
        .matcher(Files.readString(root.resolve("docs/configuration.md")))
        .results()
        .forEach(found -> examples.add(found.group(1)));
    for (String name :
        List.of("OPS_KEY", "NODE_KEY", "ACME_KEY", "KAFKA_PASSWORD", "REGISTRY_LOGIN")) {
      environment.put(name, name);
    }

    assertThat(examples)
        .hasSizeGreaterThan(6)
        .allSatisfy(yaml -> assertThat(load(yaml)).isNotEqualTo(Configuration.DEFAULT));
  }

  @Test
  void theSloOptionGivesOneSloForAll() {
    assertThat(SloOption.parse("ttft=500ms, stage.tool = 2s"))
        .isEqualTo(
            new Slo(
                "command-line",
                Match.ALL,
                Map.of("ttft", Duration.ofMillis(500), "stage.tool", Duration.ofSeconds(2)),
                0.99));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|is not TARGET=DURATION",
        "ttft:5s|is not TARGET=DURATION",
        "tftt=1s|Did you mean ttft?",
        "ttft=500|has no unit",
        "ttft=|is not a duration",
        "itl=1s,itl=2s|given twice"
      })
  void aBadSloOptionSaysWhy(String option, String reason) {
    assertThatThrownBy(() -> SloOption.parse(option))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  private PriceRule rule(String yaml) {
    return load("prices: {rules: [" + yaml + "]}").policy().prices().rules().get(0);
  }

  private static Rates rates(String five) {
    List<BigDecimal> each = Arrays.stream(five.split(" ")).map(BigDecimal::new).toList();
    return new Rates(each.get(0), each.get(1), each.get(2), each.get(3), each.get(4));
  }
}
