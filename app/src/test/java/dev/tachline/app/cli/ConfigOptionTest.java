package dev.tachline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tachline.config.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ConfigOptionTest {
  @TempDir Path folder;

  @Test
  void faultsOfEveryClientComeTogetherWithTheirLines() {
    assertThat(
            faults(
                """
                kafka:
                  client:
                    linger.ms: s3cret
                    securty.protocol: SSL
                  streams:
                    consumer.max.poll.records: 0
                registry:
                  basic.auth.userinfo: s3cret
                  max.retrys: 3
                  schema.registry.http.read.timeout.ms: s3cret
                broker: {fsinc: true}
                """))
        .containsExactly(
            "3: kafka.client.linger.ms is not a whole number.",
            "4: kafka.client.securty.protocol is not a Kafka setting. Did you mean security.protocol?",
            "6: kafka.streams.consumer.max.poll.records has a value that Kafka refuses. It takes [1,...].",
            "8: registry.basic.auth.userinfo is not a schema registry setting. Did you mean basic.auth.user.info?",
            "9: registry.max.retrys is not a schema registry setting. Did you mean max.retries?",
            "10: registry.schema.registry.http.read.timeout.ms is not a whole number of at least 1.",
            "11: broker.fsinc is not a setting. Did you mean fsync?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "kafka: {client: {security.protocol: s3cret}} | SASL_SSL",
        "kafka: {client: {SSL_KEY_PASSWORD: s3cret}} | Did you mean ssl.key.password?",
        "kafka: {client: {ssl.key.password: a,s3cret}} | kafka.client.? is not",
        "kafka: {client: {group.protocol: streams}} | Kafka refuses",
        "kafka: {streams: {prodcer.linger.ms: 1}} | Did you mean producer.linger.ms?",
        "kafka: {streams: {topology.optimization: s3cret}} | Kafka refuses",
        "kafka: {streams: {application.server: s3cret}} | host:port",
        "registry: {bearer.auth.token: s3cret, basic.auth.user.info: s3cret} | Keep one",
        "registry: {request.header.Host: s3cret} | cannot be set",
        "registry: {colour: s3cret} | or request.header.NAME.",
        "registry: {bearer.auth.credentials.source: STATIC_TOKEN, bearer.auth.token: '${NO_SUCH}'} | NO_SUCH"
      })
  void aFaultIsToldOnceAndQuotesNoValue(String yaml, String advice) {
    assertThat(faults(yaml)).singleElement().asString().contains(advice).doesNotContain("s3cret");
  }

  @Test
  void whatBelongsToAPlugInPassesThrough() throws IOException {
    Configuration loaded =
        load(
            """
            kafka:
              client:
                sasl.oauthbearer.client.id: mine
                ssl.keystore.vault: mine
                sasl.login.class: com.example.Absent
                interceptor.classes: [com.example.Absent]
                linger.ms: $${env:LINGER}
                security.protocol: sasl_ssl
              streams:
                group.protocol: streams
                topic.retention.ms: 5
                restore.consumer.max.poll.records: 5
            """);

    assertThat(loaded.kafka().client()).hasSize(6);
    assertThat(loaded.kafka().streams()).hasSize(3);
  }

  private Configuration load(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), yaml);
    return CommandLine.populateCommand(new ConfigOption(), "--config=" + file).load();
  }

  private List<String> faults(String yaml) {
    CommandFailure failure = catchThrowableOfType(CommandFailure.class, () -> load(yaml));
    assertThat(failure.exitCode()).isEqualTo(CommandFailure.BAD_USAGE);
    return String.valueOf(failure.getMessage())
        .replace(folder.resolve("c.yaml") + ":", "")
        .lines()
        .toList();
  }
}
