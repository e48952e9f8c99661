package dev.tachline.bench.scale;

import static dev.tachline.bench.scale.Figures.MEBIBYTE;
import static dev.tachline.bench.scale.Figures.decimal;
import static dev.tachline.bench.scale.Figures.whole;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Usage;
import dev.tachline.bench.rig.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the product's {@code analyze} on large files in a small heap. */
@Command(name = "analyze", description = "Time and memory of analyze, in a 512 MiB heap.")
public final class AnalyzeCommand implements Callable<Integer> {
  private static final Jvm JVM = Jvm.AS_SHIPPED.with("-Xmx512m");

  @Mixin private final Output output = new Output();

  @Option(names = "--tokens", description = "How many each file holds.")
  private long tokens = 100_000_000;

  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "SHAPE",
      description =
          "Any of batched, requests, ends_last, short and per_token. The last two take minutes, and up to 14 GB of disk.")
  private List<FileShape> shapes =
      List.of(FileShape.BATCHED, FileShape.REQUESTS, FileShape.ENDS_LAST);

  /** The latest that was seen of a process, which can no longer be asked once it has ended. */
  private static final class Watch {
    private long peakBytes;
    private Duration cpu = Duration.ZERO;

    boolean hasEnded(Child child) {
      try {
        peakBytes = Usage.peakResidentBytes(child.process().toHandle());
        cpu = child.cpu();
        return false;
      } catch (BenchFailure e) {
        return !child.isAlive();
      }
    }
  }

  @Override
  public Integer call() throws IOException {
    ObjectNode json = Output.object();
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("File", "tokens", "events", "MiB", "seconds", "CPU seconds", "peak MiB"));
    try (Rig rig = Rig.open()) {
      for (FileShape shape : shapes) {
        table.add(measure(rig, shape, json.putObject(shape.key())));
      }
    }
    output.print(json, table);
    return 0;
  }

  private List<String> measure(Rig rig, FileShape shape, ObjectNode json) throws IOException {
    Path file = rig.folder("input").resolve(shape.key() + ".jsonl");
    Output.progress("Writing and analyzing %s.", file.getFileName());
    Totals written = shape.write(file, output.quick() ? 200_000 : tokens);
    long fileMib = Files.size(file) / MEBIBYTE;

    long startNanos = System.nanoTime();
    Child child = rig.tachline(shape.key(), JVM, "analyze", "--json", file.toString());
    Watch watch = new Watch();
    Wait.until("analyze to end", Duration.ofHours(1), () -> watch.hasEnded(child));
    double seconds = (double) (System.nanoTime() - startNanos) / 1e9;
    JsonNode summary = Summaries.parse(child.awaitSuccess(Wait.PATIENCE));
    Summaries.check(written, summary, summary.path("events"));
    Files.delete(file);

    double cpuSeconds = (double) watch.cpu.toMillis() / 1e3;
    json.put("tokens", written.outputTokens()).put("events", written.events());
    json.put("file_mib", fileMib).put("seconds", seconds).put("cpu_seconds", cpuSeconds);
    json.put("peak_resident_mib", watch.peakBytes / MEBIBYTE);
    return List.of(
        shape.key(),
        whole(written.outputTokens()),
        whole(written.events()),
        whole(fileMib),
        decimal(seconds),
        decimal(cpuSeconds),
        whole(watch.peakBytes / MEBIBYTE));
  }
}
