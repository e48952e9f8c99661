package dev.tachline.app.cli;

import dev.tachline.app.access.TrustOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name the pipeline which a command sends events to, as a mixin. */
public final class PipelineOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Send events to this pipeline, such as%nhttp://127.0.0.1:7420.")
  private @Nullable String url;

  @Mixin private final KeyOption key = new KeyOption();
  @Mixin private final TrustOption trust = new TrustOption();

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT,...",
      description = "Write events to these brokers instead of --url.")
  private @Nullable String kafka;

  @Option(
      names = "--registry",
      paramLabel = "URL",
      description = "The schema registry for --kafka. Without it, values are plain JSON.")
  private @Nullable String registry;

  /** How many of {@code --url} and {@code --kafka} were given. */
  public int destinations() {
    return (url == null ? 0 : 1) + (kafka == null ? 0 : 1);
  }

  /** Refuses an option that would have no effect. */
  public void check() {
    if (registry != null && kafka == null) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, "--registry goes with --kafka.");
    }
    if (key.given() && url == null) {
      String advice = kafka == null ? "" : " Kafka's credentials go in --config.";
      throw new CommandFailure(CommandFailure.BAD_USAGE, "--key goes with --url." + advice);
    }
  }

  public @Nullable String url() {
    return url;
  }

  public @Nullable String key() {
    return key.value();
  }

  public TrustOption trust() {
    return trust;
  }

  public @Nullable String kafka() {
    return kafka;
  }

  public @Nullable String registry() {
    return registry;
  }
}
