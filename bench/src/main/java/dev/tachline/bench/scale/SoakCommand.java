package dev.tachline.bench.scale;

import static dev.tachline.bench.scale.Figures.MEBIBYTE;
import static dev.tachline.bench.scale.Figures.verdict;
import static dev.tachline.bench.scale.Figures.whole;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.load.Feeder;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.load.Traffic;
import dev.tachline.bench.load.Workload;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Usage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Watches the memory of the process that runs the topology, under steady traffic. */
@Command(
    name = "soak",
    description = "Memory over time, with 100,000 open requests and 10,000 series in a 1 GiB heap.")
public final class SoakCommand implements Callable<Integer> {
  /** Each window counts the open requests by series, and all but a few series have one. */
  private static final Workload FULL =
      Workload.BATCHED.withOpenRequests(100_000).withTenants(10_200 / Workload.MODELS);

  private static final long MAX_RESIDENT_MIB = 2048;
  private static final double MAX_BEHIND_SECONDS = 60;
  private static final double MAX_HEAP_RISE = 0.10;
  private static final double MAX_RESIDENT_RISE = 0.05;

  /** All of the heap is resident from the start, so that the resident size is its worst. */
  private static final Jvm JVM =
      Jvm.AS_SHIPPED.with("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", MemorySample.JVM_OPTION);

  @Mixin private final Output output = new Output();

  @Option(names = "--minutes", description = "How long the traffic runs.")
  private int minutes = 20;

  @Option(names = "--rate", description = "Tokens a second.")
  private int tokensPerSecond = 250_000;

  @Option(
      names = "--whole",
      description = "Put the broker, DuckDB and the API in the process that is watched too.")
  private boolean whole;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    if (minutes < 1 || tokensPerSecond < 1) {
      throw new BenchFailure("--minutes and --rate must be at least 1.");
    }
    Workload workload =
        output.quick()
            ? Workload.BATCHED.withOpenRequests(100).at(20_000)
            : FULL.at(tokensPerSecond);
    Duration length = output.quick() ? Duration.ofSeconds(3) : Duration.ofMinutes(minutes);
    try (Rig rig = Rig.open()) {
      Served server = whole ? Served.start(rig, JVM) : Served.withoutTopology(rig, Jvm.AS_SHIPPED);
      Served watched = whole ? server : server.addTopology(rig, JVM);
      Feeder feeder = rig.own(server.feeder());
      long startMicros = System.currentTimeMillis() * 1000;
      Traffic traffic = Traffic.from(startMicros, workload, Long.MAX_VALUE);
      var feeding = new FutureTask<>(() -> feeder.pace(traffic, startMicros, length, event -> {}));
      new Thread(feeding, "feeder").start();
      List<MemorySample> samples =
          sample(watched, server, length, output.quick() ? 4 : 4 * minutes);
      feeding.get();
      traffic.drain();
      Totals sent = feeder.backlog(traffic, Long.MAX_VALUE);
      server.awaitTotals(sent);
      Summaries.require(
          "evicted requests", 0, (long) watched.metric("tachline_topology_evicted_requests_total"));
      print(watched, server, workload, sent, samples);
    }
    return 0;
  }

  private static List<MemorySample> sample(
      Served watched, Served server, Duration length, int count)
      throws IOException, InterruptedException {
    List<MemorySample> samples = new ArrayList<>();
    long startNanos = System.nanoTime();
    for (int number = 1; number <= count; number++) {
      Duration due = length.multipliedBy(number).dividedBy(count);
      TimeUnit.NANOSECONDS.sleep(startNanos + due.toNanos() - System.nanoTime());
      MemorySample sample = MemorySample.take(watched.child(), server);
      samples.add(sample);
      Output.progress(
          "%4d s: heap %d MiB, resident %d MiB, %,d open, %.0f s behind",
          due.toSeconds(),
          sample.heapMib(),
          sample.residentMib(),
          sample.openRequests(),
          sample.behindSeconds());
    }
    return samples;
  }

  private void print(
      Served watched, Served server, Workload workload, Totals sent, List<MemorySample> samples)
      throws IOException, InterruptedException {
    Trend heap = Trend.of(samples.stream().map(MemorySample::heapMib).toList());
    Trend resident = Trend.of(samples.stream().map(MemorySample::residentMib).toList());
    Trend open = Trend.of(samples.stream().map(MemorySample::openRequests).toList());
    long peakHeapMib = samples.stream().mapToLong(MemorySample::heapMib).max().orElseThrow();
    long peakMib = Usage.peakResidentBytes(watched.child().process().toHandle()) / MEBIBYTE;
    boolean heapFlat = heap.risesByAtMost(MAX_HEAP_RISE);
    boolean residentFlat = resident.risesByAtMost(MAX_RESIDENT_RISE);
    // A server that falls behind holds less than it was sent, and its memory proves nothing.
    boolean keptUp =
        Math.min(open.early(), open.late()) >= workload.openRequests() * 0.95
            && samples.stream()
                .skip(samples.size() / 4)
                .allMatch(each -> each.behindSeconds() < MAX_BEHIND_SECONDS);
    long spilled = server.status().path("spilled_parts").asLong();

    ObjectNode json = Output.object().put("requests", sent.requests());
    json.put("open_requests", open.late()).put("evicted", 0).put("spilled_parts", spilled);
    describe(json.putObject("heap_mib"), heap, peakHeapMib, heapFlat);
    describe(json.putObject("resident_mib"), resident, peakMib, residentFlat);
    json.put("kept_up", keptUp);
    json.put("holds", keptUp && heapFlat && residentFlat && peakMib < MAX_RESIDENT_MIB);
    output.print(
        json,
        List.of(
            List.of("", "second quarter", "last quarter", "peak", "flat", "fits"),
            row("Heap after GC, MiB", heap, peakHeapMib, heapFlat, true),
            row("Resident, MiB", resident, peakMib, residentFlat, peakMib < MAX_RESIDENT_MIB),
            List.of("Open requests", whole(open.early()), whole(open.late())),
            List.of("Kept up", verdict(keptUp))));
    Output.progress(
        "All %,d requests were counted exactly. None was evicted, and %,d parts left early.",
        sent.requests(), spilled);
  }

  private static void describe(ObjectNode json, Trend trend, long peak, boolean flat) {
    json.put("early", trend.early()).put("late", trend.late()).put("peak", peak).put("flat", flat);
  }

  private static List<String> row(String name, Trend trend, long peak, boolean flat, boolean fits) {
    return List.of(
        name, whole(trend.early()), whole(trend.late()), whole(peak), verdict(flat), verdict(fits));
  }
}
