package dev.tachline.app.broker;

import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.tachline.app.FreePort;
import dev.tachline.app.access.TestCertificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.slf4j.LoggerFactory;

/** A broker that takes SCRAM over TLS, and allows nothing without an ACL but to the user admin. */
public final class SecureBroker implements AutoCloseable {
  public static final String PASSWORD = "kafka-s3cret";

  private final int port = FreePort.take();
  private final TestCertificate certificate;
  private final EmbeddedBroker broker;
  private final Admin admin;
  private final Logger audit = (Logger) LoggerFactory.getLogger("kafka.authorizer.logger");
  private final List<String> denials = new CopyOnWriteArrayList<>();

  public SecureBroker(Path folder, List<String> users) throws Exception {
    certificate = TestCertificate.make(folder, "EC");
    String key = Files.readString(certificate.key());
    String chain = Files.readString(certificate.certificate());
    broker =
        EmbeddedBroker.start(
            folder.resolve("kafka"),
            FreePort.take(),
            false,
            settings -> secure(settings, key, chain));
    admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    admin
        .alterUserScramCredentials(
            users.stream()
                .<UserScramCredentialAlteration>map(
                    user -> new UserScramCredentialUpsertion(user, scram, PASSWORD))
                .toList())
        .all()
        .get();
    await().until(() -> admin.describeUserScramCredentials().users().get().size() == users.size());
    noteDenials();
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  /** A superuser, on the listener that the broker uses to talk to itself. */
  public Admin admin() {
    return admin;
  }

  /** The value of {@code kafka.client}, as one line of YAML. */
  public String clientYaml(String user) {
    return "{security.protocol: SASL_SSL, sasl.mechanism: SCRAM-SHA-512, sasl.jaas.config: '%s required username=\"%s\" password=\"%s\";', ssl.truststore.type: PEM, ssl.truststore.location: '%s'}"
        .formatted(ScramLoginModule.class.getName(), user, PASSWORD, certificate.certificate());
  }

  /** The authorizer's own record of each call that it has refused. It may be cleared. */
  public List<String> denials() {
    return denials;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    broker.close();
    audit.detachAndStopAllAppenders();
  }

  private void secure(Map<String, String> settings, String key, String chain) {
    settings.merge("listeners", ",SASL_SSL://" + address(), String::concat);
    settings.merge("advertised.listeners", ",SASL_SSL://" + address(), String::concat);
    settings.put(
        "listener.security.protocol.map",
        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL");
    settings.put("sasl.enabled.mechanisms", "SCRAM-SHA-512");
    settings.put(
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
        ScramLoginModule.class.getName() + " required;");
    settings.put("ssl.keystore.type", "PEM");
    settings.put("ssl.keystore.key", key);
    settings.put("ssl.keystore.certificate.chain", chain);
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:ANONYMOUS;User:admin");
  }

  private void noteDenials() {
    AppenderBase<ILoggingEvent> noting =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            denials.add(event.getFormattedMessage());
          }
        };
    noting.start();
    // What is allowed is logged only at a finer level.
    audit.setLevel(Level.INFO);
    audit.setAdditive(false);
    audit.addAppender(noting);
  }
}
