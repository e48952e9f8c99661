package dev.tachline.app.reprocess;

import static dev.tachline.app.cli.CommandFailure.BAD_USAGE;
import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.cli.Brokers;
import dev.tachline.app.cli.Causes;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.logging.Printable;
import dev.tachline.config.Configuration;
import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.range.RangeTotals;
import dev.tachline.topics.range.Reprocessing;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tachline reprocess}. */
@Command(
    name = "reprocess",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Apply other SLOs, labels, windows or prices to the events that Kafka still holds.",
      "The results go to a new topic prefix, so it can run beside the live pipeline. If it is stopped, run it again."
    },
    footer = {"%nExample:", "  tachline reprocess --config trial.yaml --output-prefix trial"})
public final class ReprocessCommand implements Callable<Integer> {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--output-prefix",
      paramLabel = "PREFIX",
      required = true,
      description = "The new prefix, whose topics take the results.")
  private String outputPrefix = "";

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Reprocess what Kafka took at or after this RFC 3339 time. Default: all.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Reprocess what Kafka took before this time. Default: up to now.")
  private @Nullable String to;

  @Option(names = "--json", description = "Print the totals as JSON.")
  private boolean json;

  @Option(
      names = "--hand-over",
      description =
          "Leave open requests to a live pipeline on the new prefix. The old one must be stopped.")
  private boolean handOver;

  @Option(
      names = "--delete",
      description = "Delete the topics of a prefix that was reprocessed into, and is not live.")
  private boolean delete;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT,...",
      description = "The brokers. Default: ${DEFAULT-VALUE}, the one that serve embeds.")
  private String kafka = "127.0.0.1:7421";

  @Option(
      names = "--registry",
      paramLabel = "URL",
      description = "The schema registry. Default: ${DEFAULT-VALUE}, the one that serve embeds.")
  private String registry = "http://127.0.0.1:7420/registry";

  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description = "Where state is kept until it ends. Default: ${DEFAULT-VALUE}.")
  private Path dataDir = Path.of(".", WorkFolder.DEFAULT_DATA_DIR);

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() throws InterruptedException {
    Job job = job();
    SchemaRegistry schemas = registry(job.config());
    Admin admin = Brokers.connect(kafka, job.config().kafka().client(), TIMEOUT);
    try (WorkFolder folder = WorkFolder.open(dataDir, outputPrefix)) {
      if (delete) {
        say(Removal.ofAll(admin, job));
      } else {
        RangeTotals totals = new Run(job, admin, schemas, folder, this::say).toItsEnd();
        command
            .commandLine()
            .getOut()
            .println(json ? totals.toJson(job.asked()) : totals.toText(job.asked()));
      }
      folder.discard();
      return 0;
    } catch (TopicSetupException
        | RegistryUnavailableException
        | SchemaRefusedException
        | IncompatibleStateException
        | KafkaException e) {
      throw new CommandFailure(FAILED, Causes.describe(e), e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private Job job() {
    if (delete && (from != null || to != null || handOver || json)) {
      throw new CommandFailure(
          BAD_USAGE, "--delete does not go with --from, --to, --hand-over or --json.");
    }
    if (handOver && to != null) {
      throw new CommandFailure(
          BAD_USAGE, "--hand-over would lose the events after --to. Leave one of them out.");
    }
    Configuration configuration = config.load();
    try {
      Reprocessing asked = Reprocessing.parse(from, to, outputPrefix);
      if (!delete) {
        asked.requireOtherThan(configuration.kafka().topicPrefix());
      }
      return new Job(configuration, kafka, asked, handOver);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(BAD_USAGE, String.valueOf(e.getMessage()), e);
    }
  }

  private SchemaRegistry registry(Configuration configuration) {
    try {
      return HttpSchemaRegistry.create(new URI(registry), configuration.registry());
    } catch (URISyntaxException e) {
      // The text is not repeated, as the URL may hold a password.
      throw new CommandFailure(
          BAD_USAGE, "--registry is not an HTTP URL, such as http://registry:8081.");
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(BAD_USAGE, String.valueOf(e.getMessage()), e);
    }
  }

  private void say(String line) {
    command.commandLine().getErr().println(Printable.line(line));
  }
}
