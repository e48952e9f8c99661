package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.access.TestCertificate;
import dev.tachline.app.simulate.CommandRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the chart renders, and whether Tachline takes it. */
@Tag("peers")
class HelmChartIT {
  @TempDir static Path folder;
  private static Map<String, Map<String, String>> secrets;
  private static Release whole;

  @BeforeAll
  static void render() throws Exception {
    TestCertificate tls = TestCertificate.make(folder, "EC");
    String certificate = Files.readString(tls.certificate());
    secrets =
        Map.of(
            "tachline-keys",
                Map.of("admin", "a-key\n", "ingest", "i-key", "viewer", "v-key", "acme", "t-key"),
            "tachline-tenant-keys", Map.of("acme", "acme-key", "globex", "globex-key"),
            "tachline-database", Map.of("password", "secret"),
            "tachline-tls",
                Map.of(
                    "tls.crt",
                    certificate,
                    "ca.crt",
                    certificate,
                    "tls.key",
                    Files.readString(tls.key())),
            "authority", Map.of("ca.crt", certificate),
            "kafka-login", Map.of("password", "secret"),
            "registry-user", Map.of("login", "tachline:secret"));
    whole = Release.of(folder, "production", "vllm");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--namespace=with-defaults", "small", "production"})
  void itPassesLintAndTachlineLoadsEveryRoleAndTheCheck(String values) throws Exception {
    PeerProcess.run(folder, Peers.program("helm"), Release.helm("lint --strict", values));

    List<Container> containers = Release.of(folder, values).containers(secrets);

    assertThat(containers)
        .extracting(container -> container.option("--roles"))
        .containsExactlyInAnyOrder("ingest", "streams", "sinks", "api", "ingest,streams,sinks,api");
    for (Container container : containers) {
      container.assertLoads();
    }
  }

  @Test
  void theSidecarStartsAndAnswersItsProbe() throws Exception {
    PeerProcess.run(folder, Peers.program("helm"), Release.helm("lint --strict", "vllm"));
    Container sidecar = sidecar();
    assertThat(sidecar.option("--url")).isEqualTo("https://tachline-ingest.default.svc:7420");
    int metricsPort = FreePort.take();
    sidecar
        .with("--host", "127.0.0.1")
        .with("--port", 0)
        .with("--metrics-port", metricsPort)
        .with("--upstream", "http://127.0.0.1:" + FreePort.take())
        .with("--url", "https://127.0.0.1:" + FreePort.take());

    try (TachlineProcess proxy = sidecar.start()) {
      proxy.awaitReady();
      assertThat(new HttpCalls("http://127.0.0.1:" + metricsPort).get("/healthz").status())
          .isEqualTo(200);
    }
  }

  @Test
  void theSidecarHasItsKeyAsAFileAndNoOtherKeyOfTheSecret() throws Exception {
    Container sidecar = sidecar();
    Path key = Path.of(sidecar.option("--key-file"));

    assertThat(key).hasContent("i-key");
    assertThat(key.getParent().toFile().list()).hasSize(1);
  }

  @Test
  void everyRoleStillStartsOnceAKeysEntryIsDeleted() throws Exception {
    Map<String, Map<String, String>> fewer = new HashMap<>(secrets);
    fewer.put("tachline-keys", Map.of("admin", "a-key", "ingest", "i-key"));

    for (Container container : Release.of(folder, "small").containers(fewer)) {
      container.assertLoads();
    }
  }

  @Test
  void pricesSurviveHelmsHandlingOfNumbers() throws Exception {
    Container api =
        Release.of(folder, "production", "--set=config.registry=null").containers(secrets).get(0);
    Path events =
        Files.writeString(
            folder.resolve("events.jsonl"),
            """
            {"type":"request","request_id":"r","time":"2026-03-02T10:00:00Z","model":"m","input_tokens":1000000,"cached_input_tokens":500000,"output_tokens":0}
            """);

    JsonNode summary =
        CommandRun.of("analyze", events, "--json", "--config", api.option("--config")).json();

    assertThat(summary.at("/groups/0/cost/amount").asText()).isEqualTo("0.70000025");
  }

  @Test
  void eachServiceAndDisruptionBudgetSelectsOneWorkload() {
    assertThat(whole.all("PodDisruptionBudget")).hasSameSizeAs(whole.podTemplates());
    for (JsonNode object : whole.all("Service", "PodDisruptionBudget")) {
      JsonNode selector = object.at("/spec/selector");
      JsonNode labels = selector.has("matchLabels") ? selector.path("matchLabels") : selector;

      assertThat(whole.podTemplates())
          .filteredOn(
              pod -> pod.at("/metadata/labels").properties().containsAll(labels.properties()))
          .as("%s", object)
          .hasSize(1);
    }
  }

  @Test
  void podsRestartOnlyForSettingsThatDoNotReload() throws Exception {
    List<JsonNode> before = Release.of(folder, "vllm").podTemplates();

    Release reloaded =
        Release.of(
            folder,
            "vllm",
            "--set=config.slos[0].name=new,config.prices.rules[0].per_million.input=1",
            "--set=auth.keys[0].role=ingest,auth.keys[0].entry=ingest",
            "--set-json=proxy.tenantKeys=[]");
    Release restarted = Release.of(folder, "vllm", "--set=config.prices.currency=EUR");

    assertThat(reloaded.podTemplates()).isEqualTo(before);
    assertThat(restarted.podTemplates())
        .as("all but vLLM's")
        .filteredOn(pod -> !before.contains(pod))
        .hasSize(4);
  }

  @Test
  void itCarriesTheStandbysTheRulesAndTheDashboards() throws Exception {
    YAMLMapper yaml = new YAMLMapper();
    JsonNode config =
        yaml.readTree(whole.one("ConfigMap", "tachline-config").at("/data/tachline.yaml").asText());
    JsonNode rules = yaml.readTree(Peers.source("deploy/prometheus/rules/pipeline.yml").toFile());

    assertThat(config.at("/kafka/streams/num.standby.replicas").asInt()).isEqualTo(1);
    assertThat(whole.one("PrometheusRule", "tachline-rules").at("/spec/groups"))
        .hasSize(4)
        .contains(rules.at("/groups/0"));
    assertThat(
            whole.one("ConfigMap", "tachline-dashboards").at("/data/tachline-fleet.json").asText())
        .isEqualTo(Files.readString(Peers.source("deploy/grafana/dashboards/fleet.json")));
    assertThat(whole.all("Secret")).isEmpty();
  }

  @Test
  void theDefaultImageIsThisVersion() throws Exception {
    String pom = Files.readString(Peers.source("pom.xml"));
    String version =
        pom.substring(pom.indexOf("<version>") + "<version>".length(), pom.indexOf("</version>"));

    assertThat(whole.one("StatefulSet", "tachline-streams").findValue("image").asText())
        .endsWith(":" + version);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          streams.replicas=1                                          | streams.standbyReplicas
          streams.standbys=2                                          | standbys
          api.resources.limits=null                                   | limits
          database.url=jdbc:duckdb:/data/tachline.duckdb              | /database/url
          database.url=jdbc:postgresql://db/tachline?password=secret  | /database/url
          registry.url=https://user:secret@registry                   | /registry/url
          config.auth.keys[0].key=secret                              | would put keys in a ConfigMap
          auth.keys[0].role=tenant,auth.keys[0].entry=acme            | tenant
          vllm.servers.small.replicas=2                               | model
          auth.keys[0].role=admin,auth.keys[0].entry=a,vllm.servers.s.model=m | no key of the role ingest
          """)
  void valuesThatCouldNotWorkOrWouldLeakASecretAreRefused(String values, String named)
      throws Exception {
    try (PeerProcess helm =
        PeerProcess.start(
            folder, Peers.program("helm"), Release.helm("template tachline", "--set=" + values))) {
      assertThat(helm.awaitExit()).isEqualTo(1);
      assertThat(helm.said()).contains(named);
    }
  }

  private static Container sidecar() throws Exception {
    return whole.containers(secrets).stream()
        .filter(each -> each.command().equals("proxy"))
        .findFirst()
        .orElseThrow();
  }
}
