package dev.tachline.app.analyze;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.InputFiles;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.UnreadableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files that a command reads, and how, as a mixin. */
public final class InputOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Tachline events, benchmark results (vLLM, SGLang, AIPerf, GuideLLM, llmperf) or OTLP JSON, plain or gzipped. - is standard input.")
  private List<String> files = List.of();

  @Option(names = "--model", paramLabel = "NAME", description = "The model of imported runs.")
  private @Nullable String model;

  @Option(names = "--tenant", paramLabel = "NAME", description = "The tenant of imported runs.")
  private @Nullable String tenant;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "When imported runs ended: now, or a time such as 2026-03-02T10:00:00+01:00.")
  private @Nullable String at;

  @Option(names = "--strict", description = "Exit with 1 if anything is rejected.")
  private boolean strict;

  /**
   * What came of reading. Everything in it has already been told to the user.
   *
   * @param exitCode 1 if no event was valid, a file could not be read, or {@code --strict} was
   *     given and something was rejected
   */
  public record Result(long events, long rejected, List<String> notes, int exitCode) {}

  /** For a command whose own --at, --model and --tenant mean other things. */
  public static InputOptions of(List<String> files, boolean strict) {
    InputOptions input = new InputOptions();
    input.files = files;
    input.strict = strict;
    return input;
  }

  int fileCount() {
    return files.size();
  }

  /**
   * Makes sure that the options are sound and the files are there, without reading them.
   *
   * @return the size of the files in bytes, or 0 if that of any is unknown
   * @throws CommandFailure with every file that is not
   */
  public long check() {
    readOptions();
    List<String> faults = new ArrayList<>();
    long totalBytes = 0;
    boolean known = true;
    for (String file : files) {
      try {
        long bytes = InputFiles.check(file);
        known &= bytes > 0;
        totalBytes += bytes;
      } catch (UnreadableInputException e) {
        faults.add(nameOf(file) + ": " + e.getMessage());
      }
    }
    if (!faults.isEmpty()) {
      throw new CommandFailure(CommandFailure.FAILED, String.join("\n", faults));
    }
    return known ? totalBytes : 0;
  }

  /**
   * Reads every file, with progress, rejections and notes on {@code err}.
   *
   * @param sinks gives the sink for a file, by the name that the user knows it by
   * @throws IOException only from a sink
   */
  public Result read(PrintWriter err, SpanRules spans, Function<String, EventSink> sinks)
      throws IOException {
    long totalBytes = check();
    ReadOptions options = readOptions().with(spans);
    boolean failed = false;
    Findings findings;
    try (Screen screen = Screen.open(err, totalBytes)) {
      findings = new Findings(screen);
      for (String file : files) {
        String name = nameOf(file);
        try (InputStream in = screen.track(InputFiles.open(file))) {
          InputFiles.read(in, options, findings.watch(name, sinks.apply(name)));
        } catch (UnreadableInputException e) {
          screen.println(name + ": " + e.getMessage());
          // A node with no traffic leaves an empty log, and nothing is lost by it.
          failed |= !e.isEmpty();
        }
      }
    }
    findings.summarise(err);
    failed |= findings.events() == 0 || (strict && findings.rejected() > 0);
    return new Result(
        findings.events(),
        findings.rejected(),
        findings.notes(),
        failed ? CommandFailure.FAILED : 0);
  }

  private ReadOptions readOptions() {
    Attribution names;
    try {
      names = Attribution.of(model, tenant);
    } catch (InvalidEventException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, "--" + e.reason(), e);
    }
    return new ReadOptions(
        () -> System.currentTimeMillis() * 1000,
        names.model(),
        names.tenant(),
        at == null ? null : parseEnd(at));
  }

  private static Instant parseEnd(String text) {
    Instant now = Instant.now();
    Instant end;
    try {
      end = text.equals("now") ? now : OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    } catch (DateTimeParseException e) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          "--at (\"" + text + "\") is not a time with a zone, such as 2026-03-02T10:00:00Z.",
          e);
    }
    if (end.isBefore(Instant.EPOCH) || end.isAfter(now.plusSeconds(60))) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          "--at (" + end + ") is when the run ended, so it must be between 1970 and now.");
    }
    return end;
  }

  private static String nameOf(String file) {
    return file.equals(InputFiles.STANDARD_INPUT) ? "stdin" : Printable.line(file);
  }
}
