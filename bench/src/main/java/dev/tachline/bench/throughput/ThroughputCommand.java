package dev.tachline.bench.throughput;

import dev.tachline.bench.flink.FlinkMeter;
import dev.tachline.bench.flink.LocalFlink;
import dev.tachline.bench.load.Workload;
import dev.tachline.bench.rig.Brokers;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs each contender on each shape of input, one after another, on one broker. */
@Command(
    name = "throughput",
    description =
        "Tokens per CPU-second of the topology, of a textbook version, and of a bare consumer.")
public final class ThroughputCommand implements Callable<Integer> {
  /** The share of a backlog that warms a contender up. */
  private static final double WARM_UP = 0.6;

  private static final Duration FLOOR_WARM_UP = Duration.ofSeconds(4);
  private static final double QUICK_SIZE = 0.03;

  @Mixin private Output output = new Output();

  @Option(names = "--shapes", split = ",", description = "The shapes of input.")
  private List<Shape> shapes = List.of(Shape.values());

  @Option(names = "--contenders", split = ",", description = "What to measure.")
  private List<Contender> contenders =
      List.of(Contender.TACHLINE, Contender.TEXTBOOK, Contender.FLOOR);

  @Option(names = "--flink", description = "Measure the Flink job too, after building it.")
  private boolean flink;

  @Option(names = "--size", description = "Multiplies the input, and with it the warm-up.")
  private double size = 1;

  @Option(
      names = "--jvm-option",
      description = "An option for each contender's JVM, such as a profiler.")
  private List<String> jvmOptions = new ArrayList<>();

  /** The textbook gets fewer requests of the same kind, which keep it busy for as long. */
  enum Shape {
    BATCHED(Workload.BATCHED, 800_000, 80_000),
    PER_TOKEN(Workload.PER_TOKEN, 80_000, 8_000);

    @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
    private final Workload workload;

    private final int requests;
    private final int textbookRequests;

    Shape(Workload workload, int requests, int textbookRequests) {
      this.workload = workload;
      this.requests = requests;
      this.textbookRequests = textbookRequests;
    }
  }

  enum Contender {
    TACHLINE,
    TEXTBOOK,
    FLOOR,
    FLINK
  }

  @Override
  public Integer call() throws IOException {
    Figures figures = new Figures();
    try (Rig rig = Rig.open()) {
      flink |= contenders.contains(Contender.FLINK);
      if (flink) {
        LocalFlink.build(rig);
      }
      String servers = Brokers.one(rig).bootstrapServers();
      for (Shape shape : shapes) {
        run(rig, servers, shape, (contender, rate) -> figures.put(shape, contender, rate));
      }
    }
    output.print(figures.json(), figures.table());
    return 0;
  }

  private void run(Rig rig, String servers, Shape shape, BiConsumer<Contender, Rate> results) {
    Jvm jvm = Jvm.AS_SHIPPED.with(jvmOptions.toArray(String[]::new));
    double scale = output.quick() ? QUICK_SIZE * size : size;
    double warmUp = output.quick() ? 0 : WARM_UP;
    String name = Figures.keyOf(shape);
    if (contenders.contains(Contender.TACHLINE) || contenders.contains(Contender.FLOOR)) {
      Backlog backlog = write(servers, name, shape.workload, scale * shape.requests);
      // First, since the topology adds heartbeats to the topic.
      if (contenders.contains(Contender.FLOOR)) {
        Duration time = Duration.ofMillis((long) (scale * (double) FLOOR_WARM_UP.toMillis()));
        results.accept(Contender.FLOOR, Floor.measure(rig, backlog, time, jvm));
      }
      if (contenders.contains(Contender.TACHLINE)) {
        results.accept(
            Contender.TACHLINE,
            TopologyMeter.measure(rig, backlog, Stretch.after(warmUp, backlog), jvm));
      }
    }
    if (contenders.contains(Contender.TEXTBOOK)) {
      Backlog backlog =
          write(servers, name + "-textbook", shape.workload, scale * shape.textbookRequests);
      results.accept(
          Contender.TEXTBOOK, Textbook.measure(rig, backlog, Stretch.after(warmUp, backlog), jvm));
    }
    if (flink) {
      Backlog backlog =
          write(
              servers, name + "-flink", shape.workload, scale * shape.requests * FlinkMeter.SHARE);
      results.accept(
          Contender.FLINK, FlinkMeter.measure(rig, backlog, Stretch.after(warmUp, backlog), jvm));
    }
  }

  private static Backlog write(String servers, String name, Workload workload, double requests) {
    Output.progress("%s: writing %,d requests", name, (long) requests);
    return Backlog.write(servers, name, workload, (long) requests);
  }
}
