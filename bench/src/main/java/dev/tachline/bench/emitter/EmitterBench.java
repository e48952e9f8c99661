package dev.tachline.bench.emitter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs {@link TokenCost} under JMH, and then measures the {@link LogSize}. */
@Command(name = "emitter", description = "The emitter's time, heap and bytes for each token.")
public final class EmitterBench implements Callable<Integer> {
  private record Way(String benchmark, String key, String label) {}

  private static final List<Way> WAYS =
      List.of(
          new Way("token", "token", "token()"),
          new Way("chunk", "chunk", "chunk(1)"),
          new Way("stampedChunk", "stamped_chunk", "chunk(1, nanos)"),
          new Way("clock", "clock", "System.nanoTime() alone"));

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException, ExecutionException, InterruptedException {
    ObjectNode figures = Output.object();
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            "For each token",
            "ns",
            "Error, ns",
            "Caller's heap, B",
            "All threads' heap, B",
            "Log, B"));
    try (Rig rig = Rig.open()) {
      // JMH would leave its forked JVM running on a signal.
      rig.own(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly));
      Path events = rig.folder("events");
      for (Way way : output.quick() ? WAYS.subList(0, 1) : WAYS) {
        table.add(report(way, run(way, events), figures));
      }
      Batch.requireAllRecorded(events);
      Output.progress("Sending a node's events to a broker.");
      LogSize log = LogSize.measure(rig, Duration.ofSeconds(output.quick() ? 1 : 14));
      figures
          .putObject("log")
          .put("bytes_per_token", log.bytesPerToken())
          .put("tokens_per_event", log.tokensPerEvent())
          .put("tokens", log.recorded().timedChunks());
      String label = "At " + rounded(log.tokensPerEvent()) + " tokens an event";
      table.add(List.of(label, "", "", "", "", rounded(log.bytesPerToken())));
    }
    output.print(figures, table);
    return 0;
  }

  private RunResult run(Way way, Path events) {
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(TokenCost.class.getName() + "." + way.benchmark()) + "$")
            .param("folder", events.toString())
            .addProfiler(GCProfiler.class)
            .forks(1)
            .warmupIterations(output.quick() ? 1 : 4)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(output.quick() ? 3 : 5)
            .measurementTime(TimeValue.milliseconds(output.quick() ? 300 : 1000))
            .shouldFailOnError(true)
            .build();
    try {
      return new Runner(
              options, OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL))
          .runSingle();
    } catch (RunnerException e) {
      throw new BenchFailure("JMH could not measure " + way.label() + ".", e);
    }
  }

  private static List<String> report(Way way, RunResult result, ObjectNode figures) {
    ObjectNode own =
        figures
            .putObject(way.key())
            .put("ns", result.getPrimaryResult().getScore())
            .put("error_ns", result.getPrimaryResult().getScoreError())
            .put("caller_heap_bytes", score(result, "callerBytes") / score(result, "callerTokens"))
            .put("all_threads_heap_bytes", score(result, "gc.alloc.rate.norm"));
    List<String> row = new ArrayList<>(List.of(way.label()));
    own.forEach(figure -> row.add(rounded(figure.asDouble())));
    return row;
  }

  private static double score(RunResult result, String name) {
    return requireNonNull(result.getSecondaryResults().get(name), name).getScore();
  }

  private static String rounded(double figure) {
    return String.format(Locale.ROOT, "%.2f", figure);
  }
}
