package dev.tachline.app.access;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.schemas.registry.ClientTls;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --ca} option of the commands that take {@code --url}, as a mixin. */
public final class TrustOption {
  @Option(
      names = "--ca",
      paramLabel = "FILE",
      description =
          "PEM certificates to trust for an https --url. Default: TACHLINE_CA from the environment.")
  private @Nullable Path file;

  /** Null for the JVM's own authorities. */
  public @Nullable Path authorities() {
    String named = System.getenv("TACHLINE_CA");
    return file != null || named == null || named.isBlank() ? file : Path.of(named);
  }

  public HttpClient client() {
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5));
    Path authorities = authorities();
    try {
      return (authorities == null ? client : client.sslContext(ClientTls.trusting(authorities)))
          .build();
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, "--ca: " + e.getMessage(), e);
    }
  }

  /** What to add to the message about a failed call; nothing unless it failed over TLS. */
  public static String advice(Exception failure) {
    return failure instanceof SSLHandshakeException
        ? " If a private authority signed its certificate, pass that with --ca or TACHLINE_CA."
        : "";
  }
}
