package dev.tachline.app.simulate;

import static dev.tachline.app.simulate.ScenarioOptions.badUsage;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.cli.PipelineOptions;
import dev.tachline.app.logging.Printable;
import dev.tachline.app.send.EventFeed;
import dev.tachline.config.Configuration;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.gateway.simulate.Reporting;
import dev.tachline.gateway.simulate.Simulation;
import dev.tachline.gateway.simulate.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a simulated fleet into a file or a pipeline. */
@Command(
    name = "simulate",
    description = "Make the events of a simulated fleet, for a file or a pipeline.")
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class SimulateCommand implements Callable<Integer> {
  /** Fixed, so that the same scenario gives the same file. */
  private static final Instant FILE_START = Instant.parse("2026-01-01T00:00:00Z");

  private static final long PACE_MILLIS = 100;

  @Spec private CommandSpec spec;
  @Mixin private ScenarioOptions what;
  @Mixin private ConfigOption config;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write this file, gzipped if it ends in .gz. Default: standard output.")
  private @Nullable Path out;

  @Mixin private PipelineOptions pipeline;

  @Option(
      names = "--real-time",
      description = "Emit each event when its time comes. Default: as fast as possible.")
  private boolean realTime;

  @Option(
      names = "--start",
      paramLabel = "TIME",
      description =
          "When the run begins. Default: now with --real-time; else so that it ends now in a pipeline, and 2026-01-01T00:00:00Z in a file.")
  private @Nullable String start;

  @Option(
      names = "--events",
      paramLabel = "SHAPE",
      description = "batched (the default), per-token, or whole for one event a request.")
  private String shape = "batched";

  @Option(names = "--no-stages", description = "Leave out stage timings.")
  private boolean noStages;

  @Option(
      names = "--sweep",
      paramLabel = "RATE",
      split = ",",
      description = "Print latency at each of these requests a second, in place of events.")
  private List<Double> sweep = List.of();

  private long events;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkUsage();
    var reporting =
        new Reporting(
            ScenarioOptions.choice("--events", shape, Reporting.Shape.values()), !noStages);
    try {
      Scenario scenario = what.load();
      if (!sweep.isEmpty()) {
        sweep.forEach(rate -> ScenarioOptions.positive("--sweep", rate));
        SweepTable.print(scenario, sweep, spec.commandLine().getOut());
        return 0;
      }
      Instant from = startOf(scenario);
      if (toPipeline()) {
        return send(scenario, from, reporting);
      }
      try (EventLines lines =
          out == null || out.toString().equals("-")
              ? EventLines.toStandardOutput(spec.commandLine().getOut())
              : EventLines.toFile(out)) {
        run(scenario, from, reporting, lines, lines::flush);
      }
      return 0;
    } catch (UncheckedIOException e) {
      throw new CommandFailure(
          CommandFailure.FAILED, Printable.line(String.valueOf(e.getMessage())), e);
    }
  }

  private int send(Scenario scenario, Instant from, Reporting reporting)
      throws IOException, InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    Configuration configuration = config.load();
    try (EventFeed feed = EventFeed.open(pipeline, configuration, err)) {
      run(scenario, from, reporting, feed, feed::flush);
      if (feed.refused() > 0) {
        throw new CommandFailure(
            CommandFailure.FAILED, "The pipeline rejected " + feed.refused() + " of those events.");
      }
      if (!feed.awaitResults()) {
        err.println("The pipeline is still working through them: see /api/v1/status.");
      }
      return 0;
    }
  }

  private void run(
      Scenario scenario, Instant from, Reporting reporting, Consumer<Event> sink, Runnable flush)
      throws IOException, InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    for (Incident incident : scenario.incidents()) {
      boolean comes = incident.at().compareTo(scenario.duration()) < 0;
      err.println(
          "Incident "
              + incident.kind().key()
              + (comes ? " at " + from.plus(incident.at()) : " starts after the run ends")
              + ".");
    }
    try (Trace trace = what.openTrace()) {
      var simulation =
          new Simulation(scenario, trace, from, reporting, sink.andThen(event -> events++));
      while (realTime && simulation.advanceTo(Micros.of(Instant.now()))) {
        flush.run();
        Thread.sleep(PACE_MILLIS);
      }
      simulation.run();
      flush.run();
      err.printf(
          Locale.ROOT,
          "Simulated %,d requests in %,d events, arriving from %s to %s.%n",
          simulation.requests(),
          events,
          from,
          from.plus(scenario.duration()));
    }
  }

  private Instant startOf(Scenario scenario) {
    Instant now = Instant.now();
    if (start == null) {
      if (realTime) {
        return now.truncatedTo(ChronoUnit.MILLIS);
      }
      return toPipeline()
          ? now.minus(scenario.duration()).truncatedTo(ChronoUnit.SECONDS)
          : FILE_START;
    }
    try {
      Instant time =
          start.equals("now") ? now : OffsetDateTime.parse(start.replace(' ', 'T')).toInstant();
      if (time.isBefore(Instant.EPOCH) || time.isAfter(Instant.parse("9000-01-01T00:00:00Z"))) {
        throw badUsage("--start (" + time + ") is not between the years 1970 and 9000.");
      }
      return time;
    } catch (DateTimeParseException e) {
      throw badUsage(
          "--start (\"" + start + "\") is not a time with a zone, such as 2026-03-02T10:00:00Z.");
    }
  }

  private boolean toPipeline() {
    return pipeline.destinations() > 0;
  }

  private void checkUsage() {
    if (pipeline.destinations() + (out == null ? 0 : 1) + (sweep.isEmpty() ? 0 : 1) > 1) {
      throw badUsage("Give only one of --out, --url, --kafka and --sweep.");
    }
    pipeline.check();
    if (!sweep.isEmpty() && (what.hasTrace() || realTime)) {
      throw badUsage(
          "--sweep makes its own arrivals at full speed. Leave out --trace and --real-time.");
    }
  }
}
