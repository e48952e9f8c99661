package dev.tachline.app.proxy;

import static dev.tachline.app.proxy.ProxyCommand.badUsage;
import static java.util.Objects.requireNonNull;

import dev.tachline.app.cli.PipelineOptions;
import dev.tachline.config.Configuration;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import dev.tachline.emitter.EmitterBuilder;
import dev.tachline.emitter.KafkaDestination;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say where the events go. */
final class DestinationOptions {
  private static final int DEFAULT_SPOOL_MEBIBYTES = 1024;

  @Mixin private final PipelineOptions pipeline = new PipelineOptions();

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--key-file",
      paramLabel = "FILE",
      description = "Take the key for --url from this file, and follow its changes.")
  private @Nullable Path keyFile;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Append JSON events to a file instead.")
  private @Nullable Path out;

  @Option(
      names = "--spool",
      paramLabel = "FOLDER",
      description = "Keep unsent events here through an outage or a restart.")
  private @Nullable Path spool;

  @Option(
      names = "--spool-size",
      paramLabel = "MIB",
      description = "The most that --spool may hold. Default: " + DEFAULT_SPOOL_MEBIBYTES + ".")
  private @Nullable Integer spoolMebibytes;

  /** Throws {@link IllegalArgumentException} for a wrong setting, as the emitter does. */
  EmitterBuilder emitter(Configuration configuration) {
    check();
    EmitterBuilder builder = Emitter.to(destination(configuration));
    long mebibytes = Objects.requireNonNullElse(spoolMebibytes, DEFAULT_SPOOL_MEBIBYTES);
    return spool == null ? builder : builder.spool(spool, mebibytes << 20);
  }

  private void check() {
    if (pipeline.destinations() + (out == null ? 0 : 1) != 1) {
      throw badUsage(
          "Give one of --url, --kafka and --out for the events, as in --url http://127.0.0.1:7420.");
    }
    pipeline.check();
    if (keyFile != null
        && (pipeline.url() == null
            || command.commandLine().getParseResult().hasMatchedOption("--key"))) {
      throw badUsage("--key-file goes with --url, in place of --key.");
    }
    if (spoolMebibytes != null && (spool == null || spoolMebibytes < 1)) {
      throw badUsage("--spool-size goes with --spool, and must be at least 1.");
    }
  }

  private Destination destination(Configuration configuration) {
    if (out != null) {
      return Destination.file(out);
    }
    String url = pipeline.url();
    if (url != null) {
      Supplier<@Nullable String> key =
          keyFile == null ? pipeline::key : new KeyFile(keyFile)::current;
      return Destination.http(uri("--url", url), key, pipeline.trust().authorities());
    }
    Map<String, String> producer = new HashMap<>(configuration.kafka().client());
    producer.put("bootstrap.servers", requireNonNull(pipeline.kafka()));
    KafkaDestination topic =
        Destination.kafka(producer).withTopicPrefix(configuration.kafka().topicPrefix());
    String registry = pipeline.registry();
    return registry == null
        ? topic
        : topic.withRegistry(uri("--registry", registry), configuration.registry());
  }

  private static URI uri(String option, String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw badUsage(option + " is not a URL. Write one that starts with http:// or https://.");
    }
  }
}
