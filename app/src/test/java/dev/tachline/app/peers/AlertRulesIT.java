package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** promtool and amtool on the files for Prometheus and Alertmanager. */
@Tag("peers")
class AlertRulesIT {
  @TempDir Path folder;

  @Test
  void theConfigurationAndItsRulesAreValid() throws Exception {
    String config = Peers.source("deploy/prometheus/prometheus.yml").toString();

    assertThat(run("promtool", "check", "config", "--lint-fatal", config)).contains("4 rule files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fleet.yml", "pipeline.yml", "processes.yml", "proxies.yml"})
  void theRulesPassTheirTestsInWhichEveryAlertFires(String file) throws Exception {
    Path tests = Peers.source("deploy/prometheus/tests/" + file);
    Path rules = Peers.source("deploy/prometheus/rules/" + file);

    run("promtool", "test", "rules", tests.toString());

    YAMLMapper yaml = new YAMLMapper();
    List<String> fired =
        yaml.readTree(tests.toFile()).findParents("exp_alerts").stream()
            .map(test -> test.path("alertname").asText())
            .toList();
    assertThat(yaml.readTree(rules.toFile()).findValuesAsText("alert")).isSubsetOf(fired);
  }

  @ParameterizedTest
  @CsvSource({"page, pages", "ticket, tickets"})
  void alertmanagerRoutesBySeverity(String severity, String receiver) throws Exception {
    String config = "--config.file=" + Peers.source("deploy/alertmanager/alertmanager.yml");

    assertThat(run("amtool", "config", "routes", "test", config, "severity=" + severity))
        .isEqualToIgnoringNewLines(receiver);
  }

  private String run(String program, String... args) throws Exception {
    return PeerProcess.run(folder, Peers.program(program), args);
  }
}
