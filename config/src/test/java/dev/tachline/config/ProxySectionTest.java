package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProxySectionTest extends ConfigFixture {
  @Test
  void aKeyNamesItsTenantAndIsNeverShown() {
    environment.put("KEY", "sk-1\n");

    Configuration configuration =
        load("proxy: {keys: [{key: ${KEY}, tenant: acme, use_case: chat}]}");

    assertThat(configuration.proxyKeys()).containsExactly(new ProxyKey("sk-1", "acme", "chat"));
    assertThat(configuration + " " + configuration.proxyKeys()).doesNotContain("sk-1");
  }

  @Test
  void faultsShowNoKey() {
    assertThat(faults("proxy: {keys: [{key: sk-1}, {key: sk-1, tenant: a}, {sk-2: b}]}"))
        .anyMatch(fault -> fault.contains("proxy.keys[0].tenant is missing"))
        .anyMatch(fault -> fault.contains("is the same as in proxy.keys[0]"))
        .noneMatch(fault -> fault.contains("sk-"));
  }
}
