package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.config.ConfigLoader;
import dev.tachline.config.Configuration;
import dev.tachline.topics.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ServeOptionsTest {
  @TempDir Path folder;
  private Configuration configuration = Configuration.DEFAULT;

  @Test
  void byDefaultEverythingRunsEmbeddedOnLoopback() {
    Plan plan = plan();

    assertThat(plan.roles()).containsExactly(Role.values());
    assertThat(plan.embedsBroker()).isTrue();
    assertThat(plan.fsync()).isFalse();
    assertThat(HttpPort.url(plan.address(), plan.address().getPort()))
        .isEqualTo("http://127.0.0.1:7420");
    assertThat(plan.warnings()).isEmpty();
  }

  @Test
  void eachOptionReplacesOnlyItsOwnPart() {
    assertThat(plan("--kafka=a:1, [::1]:2").embedsBroker()).isFalse();
    assertThat(plan("--kafka=a:1").registry()).isNull();
    assertThat(plan("--registry=http://r", "--db=jdbc:duckdb:x").embedsBroker()).isTrue();
    assertThat(plan("--roles=api").embedsBroker()).isFalse();
    assertThat(plan("--roles=ingest,streams").needsStore()).isFalse();
  }

  @Test
  void fsyncComesFromTheOptionOrTheFile() throws IOException {
    assertThat(plan("--fsync").fsync()).isTrue();
    configure("broker: {fsync: true}");
    assertThat(plan().fsync()).isTrue();
    assertThat(plan("--kafka=a:1").warnings()).singleElement().asString().contains("fsync");
  }

  @Test
  void anOpenPortNeedsKeysOrTheUsersWord() throws IOException {
    assertThat(plan("--host=0.0.0.0", "--allow-no-keys").warnings())
        .singleElement()
        .asString()
        .contains("no keys");
    configure("auth: {keys: [{key: k, role: admin}]}");
    assertThat(plan("--host=0.0.0.0").warnings()).singleElement().asString().contains("--tls-cert");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{} | --port=70000 | --port 70000 is not from 0 to 65535",
        "{} | --host=0.0.0.0 | Set auth.keys in --config, or pass --allow-no-keys",
        "auth: {keys: []} | --host=:: | beyond loopback",
        "{} | --allow-host=http://a | is not a host name",
        "{} | --tls-cert=a.pem | go together",
        "{} | --query-timeout=0 | is not from 1",
        "{} | --kafka-port=7420 | must differ",
        "{} | --kafka=a:1 --kafka-port=2 | which --kafka replaces",
        "{} | --kafka=a:1 --fsync | which --kafka replaces",
        "{} | --kafka=a:1,b | \"b\" is not HOST:PORT",
        "{} | --registry=user:secret@r | --registry is not an HTTP URL",
        "{} | --db=jdbc:postgresql:d?password=secret | --db: A PostgreSQL URL must read",
        "{} | --roles=api, | is not a role",
        "{} | --accept-loss=yes | Give the one that the sink named",
        "{} | --accept-loss=2026-03-02T10:00:00Z --roles=api | is for the sinks role",
        "{} | --data-dir= | --data-dir is empty",
        "kafka: {replication: 3} | --port=1 | the embedded broker is one node",
        "kafka: {client: {security.protocol: SSL}} | --port=1 | no TLS or SASL"
      })
  void whatCannotWorkIsBadUsage(String yaml, String args, String reason) throws IOException {
    configure(yaml);

    assertThatExceptionOfType(CommandFailure.class)
        .isThrownBy(() -> plan(args.split(" ")))
        .withMessageContaining(reason)
        .withMessageNotContaining("secret")
        .returns(2, CommandFailure::exitCode);
  }

  private void configure(String yaml) throws IOException {
    configuration = ConfigLoader.load(Files.writeString(folder.resolve("c.yaml"), yaml), Map.of());
  }

  private Plan plan(String... args) {
    return CommandLine.populateCommand(new ServeOptions(), args).plan(configuration);
  }
}
