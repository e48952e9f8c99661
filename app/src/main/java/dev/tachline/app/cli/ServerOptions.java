package dev.tachline.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.app.access.TrustOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options {@code --url} and {@code --key}, as a mixin. */
public final class ServerOptions {
  private static final String DEFAULT_URL = "http://127.0.0.1:7420";

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The running Tachline. Default: " + DEFAULT_URL + ".")
  private @Nullable String url;

  @Mixin private final KeyOption key = new KeyOption();
  @Mixin private final TrustOption trust = new TrustOption();

  /** Whether the user gave {@code --url} or {@code --key}. */
  public boolean given() {
    return url != null || key.given();
  }

  public ServerClient client() {
    return new ServerClient(requireNonNullElse(url, DEFAULT_URL), key.value(), trust);
  }
}
