package dev.tachline.app.send;

import dev.tachline.app.analyze.InputOptions;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.cli.PipelineOptions;
import dev.tachline.config.Configuration;
import dev.tachline.core.policy.SpanRules;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Feeds files to a running pipeline. */
@Command(
    name = "send",
    description = "Feed files to a running pipeline. A file sent twice counts once.")
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class SendCommand implements Callable<Integer> {
  private static final Duration RESULTS_WAIT = Duration.ofSeconds(15);

  @Spec private CommandSpec spec;
  @Mixin private InputOptions input;
  @Mixin private ConfigOption config;
  @Mixin private PipelineOptions pipeline;

  @Option(
      names = "--max-wait",
      paramLabel = "SECONDS",
      description = "How long to keep trying through an outage. Default: 60.")
  private int maxWaitSeconds = 60;

  @Option(
      names = "--no-wait",
      description =
          "Return once Kafka has the events, before the pipeline has stored their results.")
  private boolean noWait;

  @Override
  public Integer call() throws InterruptedException {
    checkUsage();
    Configuration configuration = config.load();
    input.check();
    try (Destination destination = Destination.open(pipeline, configuration)) {
      Courier courier =
          new Courier(destination, Duration.ofSeconds(maxWaitSeconds), spec.commandLine().getErr());
      InputOptions.Result read = pump(courier, configuration.spans());
      spec.commandLine()
          .getOut()
          .printf(
              Locale.ROOT,
              "Sent %,d %s, %,d rejected.%n",
              courier.accepted(),
              courier.accepted() == 1 ? "event" : "events",
              read.rejected() + courier.refused())
          .flush();
      if (!noWait && courier.accepted() > 0 && !destination.awaitResults(RESULTS_WAIT)) {
        spec.commandLine()
            .getErr()
            .println(
                "Kafka has the events. The pipeline is still working through them: see /api/v1/status.");
      }
      boolean strict = spec.commandLine().getParseResult().matchedOptionValue("--strict", false);
      return courier.accepted() == 0 || (strict && courier.refused() > 0)
          ? CommandFailure.FAILED
          : read.exitCode();
    }
  }

  private void checkUsage() {
    if (pipeline.destinations() != 1) {
      throw new ParameterException(
          spec.commandLine(), "Give either --url or --kafka, as in --url http://127.0.0.1:7420.");
    }
    pipeline.check();
    if (maxWaitSeconds < 0) {
      throw new ParameterException(
          spec.commandLine(), "--max-wait (" + maxWaitSeconds + ") is negative.");
    }
  }

  /** Reads on a second thread, so that a quiet input holds up neither a batch nor an error. */
  private InputOptions.Result pump(Courier courier, SpanRules spans) throws InterruptedException {
    Outbox outbox = new Outbox();
    var reading =
        new FutureTask<>(
            () -> {
              try {
                return input.read(spec.commandLine().getErr(), spans, outbox::sinkFor);
              } finally {
                outbox.close();
              }
            });
    Thread reader = new Thread(reading, "send-reader");
    reader.setDaemon(true);
    reader.start();
    try {
      for (Outbox.Batch batch = outbox.take(); batch != null; batch = outbox.take()) {
        courier.deliver(batch);
      }
      return reading.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof CommandFailure failure) {
        throw failure;
      }
      throw new IllegalStateException("Reading failed.", e);
    } finally {
      outbox.close();
      // Long enough to clear its progress bar. One that waits on standard input is left behind.
      reader.join(500);
    }
  }
}
