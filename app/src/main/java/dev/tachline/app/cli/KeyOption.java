package dev.tachline.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --key}, as a mixin. */
final class KeyOption {
  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The bearer key for --url. Default: TACHLINE_KEY from the environment.")
  private @Nullable String key;

  boolean given() {
    return key != null;
  }

  @Nullable String value() {
    return key != null ? key : System.getenv("TACHLINE_KEY");
  }
}
