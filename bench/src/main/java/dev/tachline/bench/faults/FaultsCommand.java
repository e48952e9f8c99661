package dev.tachline.bench.faults;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code bench/run faults}. */
@Command(
    name = "faults",
    description =
        "Breaks a cluster under load, and checks that nothing is lost or counted twice. Exits with 1 if anything is.")
public final class FaultsCommand implements Callable<Integer> {
  @Option(names = "--seed", paramLabel = "N", description = "Decides the faults and the traffic.")
  long seed = 1;

  @Option(
      names = "--faults",
      paramLabel = "COUNT",
      description = "How many faults. Without it, each kind once.")
  @Nullable Integer count;

  @Option(
      names = "--only",
      paramLabel = "KIND",
      split = ",",
      description = "Only these kinds: ${COMPLETION-CANDIDATES}.")
  @Nullable List<Kind> only;

  @Option(names = "--rate", paramLabel = "N", description = "Requests a second.")
  int requestsPerSecond = 20;

  @Option(names = "--plant", description = "Count a request twice, so that the run must fail.")
  boolean plant;

  @Option(
      names = "--shipped-timeouts",
      description = "Keep the default timeouts of Tachline and Kafka, and so take longer.")
  boolean shippedTimeouts;

  @Option(
      names = "--no-mount",
      description = "Make the full disk with a file-size limit, even where a tmpfs can be mounted.")
  boolean noMount;

  @Option(
      names = "--class-archive",
      paramLabel = "FILE",
      description = "A class-data archive for the class path. Without it, a long run makes one.")
  @Nullable Path archive;

  @Option(names = "--keep", description = "Keep the logs of a run that passes too.")
  boolean keep;

  @Mixin Output output = new Output();

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    List<Kind> usual = output.quick() ? List.of(Kind.KILL_TOPOLOGY) : List.of(Kind.values());
    List<Kind> kinds = requireNonNullElse(only, usual);
    int faults = requireNonNullElse(count, kinds.size());
    if (faults < 0 || requestsPerSecond < 1 || kinds.isEmpty()) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(),
          "--faults must be at least 0, --rate at least 1, and --only must name a kind.");
    }
    Settings settings = new Settings(seed, shippedTimeouts);
    Report report = new Report(settings);
    try (Rig rig = Rig.open()) {
      try {
        new FaultRun(
                rig,
                settings,
                new FaultRun.Choices(requestsPerSecond, plant, !noMount, archive),
                report)
            .run(Episode.schedule(seed, faults, kinds));
      } catch (IOException | RuntimeException e) {
        report.failed(e instanceof BenchFailure ? String.valueOf(e.getMessage()) : e.toString());
        throw e;
      } finally {
        output.print(report.json(), report.table());
        report.verdict().forEach(line -> Output.progress("%s", line));
        if (keep || !report.passed()) {
          Files.write(rig.keep().resolve("differences.txt"), report.differences());
          Output.progress("The logs, and every difference, are in %s", rig.keep());
        }
      }
    }
    return report.passed() ? 0 : 1;
  }
}
