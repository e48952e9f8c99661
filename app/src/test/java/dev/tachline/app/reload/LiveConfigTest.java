package dev.tachline.app.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.config.ApiKey;
import dev.tachline.config.ClientCheck;
import dev.tachline.config.ConfigFile;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveConfigTest {
  private static final String KEYS = "auth: {keys: [{key: %s, role: admin}]}\n";

  @TempDir Path folder;
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final List<String> said = new ArrayList<>();
  private ConfigFile file;
  private LiveConfig live;

  @Test
  void aBadFileChangesNothingAndShowsUntilAGoodOneComes() throws IOException {
    begin(Reader.SERVER, KEYS.formatted("old"));
    String digest = live.status().digest();

    reload(KEYS.formatted("s3cret") + "slos: [{name: a, objective: 2}]");

    assertThat(live.keys()).extracting(ApiKey::key).containsExactly("old");
    assertThat(live.status())
        .returns("rejected", ConfigStatus::state)
        .returns(digest, ConfigStatus::digest);
    assertThat(live.status().faults())
        .singleElement()
        .asString()
        .contains("t.yaml:2: slos[0].objective");
    assertThat(meters.scrape())
        .contains(
            "tachline_config_last_reload_successful 0",
            "tachline_config_reloads_total{result=\"rejected\"} 1");

    reload(KEYS.formatted("s3cret") + "slos: [{name: a}]\nwindow: 5s");

    assertThat(live.keys()).extracting(ApiKey::key).containsExactly("s3cret");
    assertThat(said).singleElement().asString().endsWith("Now in force: slos, auth.keys.");
    assertThat(live.status())
        .returns("restart_required", ConfigStatus::state)
        .returns(List.of("window"), ConfigStatus::restartRequired);
    assertThat(meters.scrape())
        .contains(
            "tachline_config_last_reload_successful 1",
            "tachline_config_restart_required 1",
            "tachline_config_last_reload_success_timestamp_seconds ",
            "tachline_config_info{digest=\"" + live.status().digest() + "\"} 1")
        .doesNotContain(digest);

    reload(KEYS.formatted("s3cret") + "slos: [{name: a}]");

    assertThat(live.status().state()).isEqualTo("current");
  }

  @Test
  void aFileCutOffBeforeItsKeysDoesNotOpenTheServer() throws IOException {
    begin(Reader.SERVER, "slos: [{name: a}, {name: b, match: {model: m}}]\n" + KEYS.formatted("k"));

    reload("slos: [{name: a}]\n");

    assertThat(live.keys()).hasSize(1);
    assertThat(live.current().slos()).hasSize(2);
    assertThat(live.status().faults())
        .singleElement()
        .asString()
        .contains("auth.keys has no keys left");
  }

  @Test
  void aProxyMindsOnlyItsOwnSettings() throws IOException {
    begin(Reader.PROXY, KEYS.formatted("k") + "proxy: {keys: [{key: a, tenant: acme}]}");

    reload("window: 5s\nproxy: {keys: [{key: b, tenant: acme}]}");
    assertThat(live.status().state()).isEqualTo("current");
    assertThat(said).singleElement().asString().endsWith("Now in force: proxy.keys.");

    reload("window: 5s");
    assertThat(live.get().proxyKeys()).hasSize(1);
  }

  private void begin(Reader reader, String yaml) throws IOException {
    file =
        new ConfigFile(
            Files.writeString(folder.resolve("t.yaml"), yaml), Map.of(), ClientCheck.NONE);
    live = new LiveConfig(file.load(), reader, meters, said::add);
  }

  private void reload(String yaml) throws IOException {
    Files.writeString(file.path(), yaml);
    ConfigWatch.look(file, live, true);
  }
}
