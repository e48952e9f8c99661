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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs each contender on each shape of input, one after another, on one broker. */
@Command(
    name = "throughput",
    description =
        "Tokens per CPU-second of the topology, of a textbook version, and of a bare consumer.")
public final class ThroughputCommand implements Callable<Integer> {
  private static final Duration FLOOR_WARM_UP = Duration.ofSeconds(3);
  private static final double QUICK_SIZE = 0.01;

  private final Figures figures = new Figures();

  @Mixin private Output output = new Output();

  @Option(names = "--shapes", split = ",", description = "The shapes of input.")
  private List<Shape> shapes = List.of(Shape.values());

  @Option(names = "--contenders", split = ",", description = "What to measure.")
  private List<Contender> contenders =
      List.of(Contender.TACHLINE, Contender.TEXTBOOK, Contender.FLOOR);

  @Option(names = "--flink", description = "Measure the Flink job too, after building it.")
  private boolean flink;

  @Option(
      names = "--commit-ms",
      description = "A fixed commit interval for the topology. At 250 it commits as it does live.")
  private @Nullable Integer commitMillis;

  @Option(names = "--size", description = "Multiplies the input, and with it the warm-up.")
  private double size = 1;

  @Option(
      names = "--jvm-option",
      description = "An option for each contender's JVM, such as a profiler.")
  private List<String> jvmOptions = new ArrayList<>();

  /** The textbook gets fewer requests of the same kind, which keep it busy for as long. */
  enum Shape {
    BATCHED(Workload.BATCHED, 600_000, 60_000, 0.65),
    PER_TOKEN(Workload.PER_TOKEN, 24_000, 3_000, 0.35);

    @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
    private final Workload workload;

    private final int requests;
    private final int textbookRequests;

    /** The share of a backlog that is not measured. The second shape finds its JVM mostly warm. */
    private final double warmUp;

    Shape(Workload workload, int requests, int textbookRequests, double warmUp) {
      this.workload = workload;
      this.requests = requests;
      this.textbookRequests = textbookRequests;
      this.warmUp = warmUp;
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
    try (Rig rig = Rig.open()) {
      flink |= contenders.contains(Contender.FLINK);
      if (flink) {
        LocalFlink.build(rig);
      }
      String servers = Brokers.one(rig).bootstrapServers();
      if (commitMillis != null) {
        jvmOptions.add("-D" + TopologyMain.COMMIT_INTERVAL + "=" + commitMillis);
      }
      Jvm jvm = Jvm.AS_SHIPPED.with(jvmOptions.toArray(String[]::new));
      size *= output.quick() ? QUICK_SIZE : 1;
      if (contenders.contains(Contender.TACHLINE) || contenders.contains(Contender.FLOOR)) {
        runOnSameBytes(rig, servers, jvm);
      }
      if (contenders.contains(Contender.TEXTBOOK)) {
        runTextbook(rig, servers, jvm);
      }
      if (flink) {
        write(servers, "flink", shape -> shape.requests * FlinkMeter.SHARE)
            .forEach(
                (shape, backlog) ->
                    figures.put(
                        shape,
                        Contender.FLINK,
                        FlinkMeter.measure(
                            rig,
                            backlog,
                            Stretch.after(output.quick() ? 0 : Shape.BATCHED.warmUp, backlog),
                            jvm)));
      }
    }
    output.print(figures.json(), figures.table());
    return 0;
  }

  private void runOnSameBytes(Rig rig, String servers, Jvm jvm) {
    Optional<Backlog> rehearsal = rehearsal(servers, "tachline", 1000);
    Map<Shape, Backlog> backlogs = write(servers, "tachline", shape -> shape.requests);
    // First, since the topology adds heartbeats to the topic.
    if (contenders.contains(Contender.FLOOR)) {
      Duration time = Duration.ofMillis((long) (size * (double) FLOOR_WARM_UP.toMillis()));
      backlogs.forEach(
          (shape, backlog) ->
              figures.put(shape, Contender.FLOOR, Floor.measure(rig, backlog, time, jvm)));
    }
    if (contenders.contains(Contender.TACHLINE)) {
      try (TopologyMeter meter = new TopologyMeter(rig, servers, jvm)) {
        rehearsal.ifPresent(backlog -> meter.measure(backlog, Stretch.after(0, backlog)));
        backlogs.forEach(
            (shape, backlog) ->
                figures.put(
                    shape, Contender.TACHLINE, meter.measure(backlog, stretch(shape, backlog))));
      }
    }
  }

  private void runTextbook(Rig rig, String servers, Jvm jvm) {
    Optional<Backlog> rehearsal = rehearsal(servers, "textbook", 150);
    Map<Shape, Backlog> backlogs = write(servers, "textbook", shape -> shape.textbookRequests);
    try (Textbook textbook = new Textbook(rig, servers, jvm)) {
      rehearsal.ifPresent(backlog -> textbook.measure(backlog, Stretch.after(0, backlog)));
      backlogs.forEach(
          (shape, backlog) ->
              figures.put(
                  shape, Contender.TEXTBOOK, textbook.measure(backlog, steady(shape, backlog))));
    }
  }

  /**
   * A short first turn that does not count. It shows the compiler the second shape and a shutdown,
   * either of which would later make it throw away warm code.
   */
  private Optional<Backlog> rehearsal(String servers, String name, int requests) {
    return output.quick()
        ? Optional.empty()
        : Optional.of(Backlog.write(servers, name + "-rehearsal", Workload.PER_TOKEN, requests));
  }

  private Stretch stretch(Shape shape, Backlog backlog) {
    return Stretch.after(output.quick() ? 0 : shape.warmUp, backlog);
  }

  /**
   * The textbook pays for a request's whole state at each event, and the backlog's last requests
   * are all near their end. So that they do not count against it, its stretch stops before them.
   */
  private Stretch steady(Shape shape, Backlog backlog) {
    Stretch rest = stretch(shape, backlog);
    long lastEvents = (long) shape.workload.openRequests() * shape.workload.eventsPerRequest() / 2;
    long toEvents = backlog.totals().events() - lastEvents;
    return toEvents > rest.fromEvents() ? new Stretch(rest.fromEvents(), toEvents) : rest;
  }

  private Map<Shape, Backlog> write(String servers, String name, ToDoubleFunction<Shape> requests) {
    Map<Shape, Backlog> backlogs = new EnumMap<>(Shape.class);
    for (Shape shape : shapes) {
      String prefix = name + "-" + Figures.keyOf(shape);
      long count = (long) (size * requests.applyAsDouble(shape));
      Output.progress("%s: writing %,d requests", prefix, count);
      backlogs.put(shape, Backlog.write(servers, prefix, shape.workload, count));
    }
    return backlogs;
  }
}
