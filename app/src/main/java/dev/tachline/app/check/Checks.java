package dev.tachline.app.check;

import dev.tachline.app.cli.Reach;
import dev.tachline.app.serve.DataFolder;
import dev.tachline.app.serve.Plan;
import dev.tachline.config.Configuration;
import dev.tachline.config.PolicyDigest;
import dev.tachline.core.alert.Receiver;
import dev.tachline.topics.Role;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Which checks a process calls for. Each method starts them and returns at once. */
record Checks(Plan plan, Duration timeout) {
  private static final int HTTP_PORT = 80;
  private static final int HTTPS_PORT = 443;

  List<Check> ofSettings() {
    Configuration config = plan.configuration();
    Instant now = Instant.now();
    List<Check> checks = new ArrayList<>();
    checks.add(
        Check.begin(
            "configuration",
            report -> {
              report.accept(
                  Finding.ok(
                      "Valid. Its SLOs and prices have the digest "
                          + PolicyDigest.of(config.policy())
                          + "."));
              plan.warnings().forEach(warning -> report.accept(Finding.warning(warning)));
            }));
    checks.add(Check.begin("slos", report -> SettingChecks.slos(config.policy(), report)));
    checks.add(
        Check.begin(
            "prices", report -> SettingChecks.prices(config.policy().prices(), now, report)));
    checks.add(Check.begin("keys", report -> SettingChecks.keys(config.authKeys(), report)));
    plan.door()
        .certificate()
        .ifPresent(
            own ->
                checks.add(
                    Check.begin("tls", report -> report.accept(FileChecks.certificate(own, now)))));
    return checks;
  }

  List<Check> ofSurroundings() {
    List<Check> checks = new ArrayList<>();
    checks.add(
        Check.begin("key stores", report -> FileChecks.stores(plan.configuration(), report)));
    checks.add(
        Check.begin(
            "data folder",
            report -> {
              DataFolder.inspect(plan.dataDir());
              report.accept(Finding.ok(plan.dataDir() + " can be used."));
            }));
    if (plan.needsKafka()) {
      String brokers = plan.kafka();
      URI registry = plan.registry();
      checks.add(
          Check.begin(
              "kafka",
              brokers == null
                  ? Checks::embedded
                  : report -> KafkaCheck.run(plan, brokers, timeout, report)));
      checks.add(
          Check.begin(
              "registry",
              registry == null
                  ? Checks::embedded
                  : report -> RegistryCheck.run(plan, registry, timeout, report)));
    }
    if (plan.needsStore()) {
      checks.add(Check.begin("database", report -> DatabaseCheck.run(plan, report)));
    }
    if (plan.runs(Role.SINKS)) {
      for (Receiver receiver : plan.configuration().alerts().receivers()) {
        checks.add(Check.begin("receiver", report -> report.accept(reach(receiver))));
      }
    }
    return checks;
  }

  private static void embedded(Consumer<Finding> report) {
    report.accept(Finding.ok("Embedded, so there is nothing to reach."));
  }

  /** No request is made, since one could page somebody. */
  private Finding reach(Receiver receiver) {
    URI url = URI.create(receiver.url());
    boolean tls = url.getScheme().equals("https");
    int usualPort = tls ? HTTPS_PORT : HTTP_PORT;
    return Reach.obstacle(
            url.getHost(), url.getPort() < 0 ? usualPort : url.getPort(), tls, timeout)
        .map(
            cause ->
                Finding.failed(
                    "Cannot reach %s: %s. Check its URL under alerts, and that it runs."
                        .formatted(receiver.name(), cause)))
        .orElse(Finding.ok(receiver.name() + " takes connections. Nothing was sent."));
  }
}
