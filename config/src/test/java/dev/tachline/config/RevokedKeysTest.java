package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevokedKeysTest {
  private static final String OPS = ApiKey.hashOf("ops-key");
  private static final String NODE = ApiKey.hashOf("node-key");

  @TempDir Path folder;
  private ConfigFile running;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(folder.resolve("ops"), "ops-key\n");
    Files.writeString(folder.resolve("node"), "node-key\n");
    Files.writeString(
        folder.resolve("t.yaml"),
        "auth: {keys: [{role: admin, key: ${file:ops}}, {role: ingest, key: '${file:node}'}]}");
    running = fresh();
    assertThat(running.load().authKeys()).extracting(ApiKey::hash).containsExactly(OPS, NODE);
  }

  @Test
  void deletingItsFileRevokesAKeyUntilTheFileIsBack() throws IOException {
    Files.delete(folder.resolve("node"));

    for (List<ApiKey> keys : List.of(reloaded(), fresh().load().authKeys())) {
      assertThat(keys).extracting(ApiKey::hash).contains(OPS).doesNotContain(NODE);
      assertThat(RevokedKeys.warnings(keys))
          .singleElement()
          .asString()
          .startsWith("auth.keys[1].key is revoked: its file node is missing");
    }

    Files.writeString(folder.resolve("node"), "node-key");
    assertThat(reloaded()).extracting(ApiKey::hash).containsExactly(OPS, NODE);
  }

  @Test
  void revokingEveryKeyLeavesTheServerShutAndFailsAStart() throws IOException {
    Files.delete(folder.resolve("ops"));
    Files.writeString(folder.resolve("node"), "\n");

    assertThat(reloaded())
        .hasSize(2)
        .extracting(ApiKey::hash)
        .doesNotContain(OPS, NODE, ApiKey.hashOf(""));
    assertThatThrownBy(() -> fresh().load())
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("its file ops is missing");
  }

  @Test
  void aProxysKeysAreRevokedOneByOneAndItsMapNeverEmpties() throws IOException {
    Files.writeString(
        folder.resolve("t.yaml"),
        "proxy: {keys: [{tenant: a, key: ${file:ops}}, {tenant: b, key: ${file:node}}]}");

    Files.delete(folder.resolve("node"));
    assertThat(running.load().proxyKeys())
        .extracting(ProxyKey::key)
        .contains("ops-key")
        .doesNotContain("node-key");
    assertThat(RevokedKeys.proxyWarnings(fresh().load().proxyKeys())).hasSize(1);

    Files.delete(folder.resolve("ops"));
    assertThat(running.load().proxyKeys())
        .hasSize(2)
        .extracting(ProxyKey::key)
        .doesNotContain("ops-key", "node-key", "");
    assertThatThrownBy(() -> fresh().load()).hasMessageContaining("proxy.keys[0].key is revoked");
  }

  private ConfigFile fresh() {
    return new ConfigFile(folder.resolve("t.yaml"), Map.of(), ClientCheck.NONE);
  }

  private List<ApiKey> reloaded() {
    assertThat(running.loadIfSettled()).isEmpty();
    return running.loadIfSettled().orElseThrow().authKeys();
  }
}
