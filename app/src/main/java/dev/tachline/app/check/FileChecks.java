package dev.tachline.app.check;

import dev.tachline.config.Configuration;
import java.io.File;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The certificates and key stores that a process would open. */
final class FileChecks {
  private static final Duration RENEWAL_NOTICE = Duration.ofDays(14);

  private FileChecks() {}

  /** Reading the options has already held the key against the certificate. */
  static Finding certificate(X509Certificate certificate, Instant now) {
    return certificate(
        certificate.getNotBefore().toInstant(), certificate.getNotAfter().toInstant(), now);
  }

  static Finding certificate(Instant from, Instant until, Instant now) {
    if (now.isBefore(from)) {
      return Finding.failed(
          "--tls-cert is not valid before %s, so callers will refuse it. Check this machine's clock."
              .formatted(from));
    }
    if (now.isAfter(until)) {
      return Finding.failed(
          "--tls-cert expired at " + until + ", so callers will refuse it. Renew it.");
    }
    return now.plus(RENEWAL_NOTICE).isAfter(until)
        ? Finding.warning("--tls-cert expires at " + until + ". Renew it, and restart.")
        : Finding.ok("The key fits the certificate, which is valid until " + until + ".");
  }

  /** The clients themselves try the passwords, as they connect. */
  static void stores(Configuration config, Consumer<Finding> report) {
    stores("kafka.client", config.kafka().client(), report);
    stores("kafka.streams", config.kafka().streams(), report);
    stores("registry", config.registry(), report);
  }

  private static void stores(
      String section, Map<String, String> settings, Consumer<Finding> report) {
    new TreeMap<>(settings)
        .forEach(
            (name, path) -> {
              if (name.matches(".*ssl\\.(key|trust)store\\.location") && !path.isEmpty()) {
                File file = new File(path);
                report.accept(
                    file.isFile() && file.canRead()
                        ? Finding.ok(section + "." + name + " can be read.")
                        : Finding.invalid(
                            "%s.%s (%s) cannot be read. Check its path and permissions."
                                .formatted(section, name, path)));
              }
            });
  }
}
