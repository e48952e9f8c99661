package dev.tachline.flink.run;

import dev.tachline.config.Spelling;
import dev.tachline.flink.JobSettings;
import dev.tachline.flink.TachlineJob;
import dev.tachline.flink.operator.Total;
import dev.tachline.topics.range.RangeTotals;
import dev.tachline.topics.range.Reprocessing;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The job's command line. Results go to standard output, all else to standard error. */
@Command(
    name = "flink-job/run",
    description = "Runs Tachline's streams role on Flink. See docs/flink.md.",
    sortOptions = false,
    sortSynopsis = false,
    usageHelpWidth = 100)
public final class JobCommand {
  /** How long a command that will end waits for a server. The live local job waits for good. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  @Mixin private final JobOptions job = new JobOptions();

  @Option(names = "--json", description = "Print the totals of reprocessing as JSON.")
  private boolean json;

  @Mixin private final LocalOptions local = new LocalOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private JobCommand() {}

  /**
   * Runs the job, and returns the exit code: 0 done, 1 failed, 2 bad usage.
   *
   * @param cluster what {@code flink run} provides; null to run in this process
   */
  public static int run(
      String[] args,
      @Nullable StreamExecutionEnvironment cluster,
      PrintWriter out,
      PrintWriter err) {
    try {
      new JobCommand().execute(args, cluster, out, err);
      return 0;
    } catch (Failure e) {
      String.valueOf(e.getMessage())
          .lines()
          .forEach(line -> err.println(line.replaceAll("\\p{Cc}", " ")));
      return e.exitCode();
    }
  }

  /** For a job manager, which reports an exception and has no use for an exit code. */
  public static void runOrThrow(
      String[] args, StreamExecutionEnvironment cluster, PrintWriter out) {
    new JobCommand().execute(args, cluster, out, out);
  }

  private void execute(
      String[] args,
      @Nullable StreamExecutionEnvironment cluster,
      PrintWriter out,
      PrintWriter err) {
    CommandLine line = parse(args);
    if (help) {
      line.usage(out);
      return;
    }
    JobSettings settings = job.settings(System.getenv());
    try {
      Optional<JobExecutionResult> finished =
          cluster == null
              ? LocalRun.execute(settings, local, err::println)
              : submit(settings, cluster, err);
      Reprocessing asked = settings.reprocessing();
      if (asked != null && finished.isPresent()) {
        RangeTotals totals = Total.ofRange(finished.get());
        out.println(json ? totals.toJson(asked) : totals.toText(asked));
      }
    } catch (Failure e) {
      throw e;
    } catch (Exception e) {
      throw Failure.ofJob(e);
    }
  }

  private Optional<JobExecutionResult> submit(
      JobSettings settings, StreamExecutionEnvironment cluster, PrintWriter err) throws Exception {
    local.requireNone();
    new Servers(settings.services()).await(PATIENCE, err::println);
    TachlineJob.addTo(cluster, settings);
    // With flink run --detached there is no result.
    return Optional.of(cluster.execute(settings.jobName()))
        .filter(JobExecutionResult::isJobExecutionResult);
  }

  private CommandLine parse(String[] args) {
    CommandLine line = new CommandLine(this).setExpandAtFiles(false);
    try {
      line.parseArgs(args);
      return line;
    } catch (ParameterException e) {
      String problem = e.getMessage();
      if (e instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
        String name = unmatched.getUnmatched().get(0).replaceFirst("=.*", "");
        List<String> known = List.copyOf(line.getCommandSpec().optionsMap().keySet());
        problem =
            "Unknown option %s.%s"
                .formatted(
                    name,
                    Spelling.nearest(name, known).map(" Did you mean %s?"::formatted).orElse(""));
      }
      throw new Failure(Failure.BAD_USAGE, problem + "\nSee: flink-job/run --help", e);
    }
  }
}
