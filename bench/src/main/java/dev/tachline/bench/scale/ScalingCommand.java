package dev.tachline.bench.scale;

import static dev.tachline.bench.scale.Figures.decimal;
import static dev.tachline.bench.scale.Figures.verdict;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.load.Workload;
import dev.tachline.bench.rig.Brokers;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.throughput.Backlog;
import dev.tachline.bench.throughput.Stretch;
import dev.tachline.bench.throughput.TopologyMeter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares the topology's CPU time per token on larger inputs and states with the base case. */
@Command(
    name = "scaling",
    description = "CPU per token with more tenants, longer answers, more open requests and ids.")
public final class ScalingCommand implements Callable<Integer> {
  private static final long TOKENS = 100_000_000;
  private static final long CLOSED_IDS = 20_000_000;

  /** About the topology's own rate, so that windows close as often as under full load. */
  private static final Duration WRITING = Duration.ofSeconds(35);

  private static final double QUICK_SIZE = 0.005;

  /** The share of a backlog that is measured lies between its ramps, with all requests open. */
  private static final double FROM = 0.2;

  private static final double TO = 0.85;

  @Mixin private final Output output = new Output();

  @Option(
      names = "--cases",
      split = ",",
      paramLabel = "CASE",
      description = "Any of tenants, length, open and ids. The base case always runs.")
  private List<Case> cases = List.of(Case.IDS, Case.OPEN, Case.LENGTH, Case.TENANTS);

  @Option(
      names = "--size",
      description = "Multiplies the input. Under 0.7, too few are open for the open case.")
  private double size = 1;

  @Option(names = "--jvm-option", description = "An option for the topology's JVM.")
  private List<String> jvmOptions = new ArrayList<>();

  @SuppressWarnings("ImmutableEnumChecker") // A workload is a record of numbers.
  enum Case {
    BASE("Base", Workload.BATCHED, 1),
    TENANTS("1,000 tenants", Workload.BATCHED.withTenants(1000), 1.5),
    LENGTH("2,560 tokens an answer", Workload.BATCHED.withTokensPerRequest(2560), 1.5),
    OPEN("100,000 open requests", Workload.BATCHED.withOpenRequests(100_000), 2),
    IDS("20 million closed ids", Workload.BATCHED, 2);

    private final String title;
    private final Workload workload;
    private final double maxRatio;

    Case(String title, Workload workload, double maxRatio) {
      this.title = title;
      this.workload = workload;
      this.maxRatio = maxRatio;
    }

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Stage(String servers, Path states, TopologyMeter meter) {}

  @Override
  public Integer call() throws IOException {
    Map<Case, Double> nanosPerToken = new EnumMap<>(Case.class);
    try (Rig rig = Rig.open()) {
      String servers = Brokers.one(rig).bootstrapServers();
      Jvm jvm = Jvm.AS_SHIPPED.with(jvmOptions.toArray(String[]::new));
      TopologyMeter meter = rig.own(new TopologyMeter(rig, servers, jvm));
      Stage stage = new Stage(servers, rig.folder("tachline/state"), meter);
      double share = output.quick() ? QUICK_SIZE : size;
      if (!output.quick()) {
        // Few requests of the base case outlive a commit, so it leaves the journal's code cold.
        measure(stage, "warm-up-open", Case.OPEN, size);
        measure(stage, "warm-up", Case.BASE, size);
      }
      // The base comes last, so that any warming that is left counts against the others.
      for (Case each : new LinkedHashSet<>(cases)) {
        if (each != Case.BASE) {
          nanosPerToken.put(each, measure(stage, each.key(), each, share));
        }
      }
      double base = measure(stage, Case.BASE.key(), Case.BASE, share);
      nanosPerToken.put(Case.BASE, base);
      print(nanosPerToken, base);
    }
    return 0;
  }

  private double measure(Stage stage, String prefix, Case what, double share) throws IOException {
    long requests = (long) (share * TOKENS) / what.workload.tokensPerRequest();
    Duration spread =
        Duration.ofMillis((long) (Math.min(share, size) * (double) WRITING.toMillis()));
    Output.progress("%s: writing %,d requests", prefix, requests);
    Backlog backlog = Backlog.write(stage.servers(), prefix, what.workload, requests, spread);
    if (what == Case.IDS) {
      Output.progress("%s: filling the duplicate store", prefix);
      backlog = ClosedIds.fill(backlog, stage.states(), output.quick() ? 100_000 : CLOSED_IDS);
    }
    double events = (double) backlog.totals().events();
    Stretch stretch =
        output.quick()
            ? Stretch.after(0, backlog)
            : new Stretch((long) (FROM * events), (long) (TO * events));
    double nanos = 1e9 / stage.meter().measure(backlog, stretch).tokensPerCpuSecond();
    Output.progress("%s: %.0f ns a token", prefix, nanos);
    return nanos;
  }

  private void print(Map<Case, Double> nanosPerToken, double base) {
    ObjectNode json = Output.object();
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Case", "CPU ns a token", "times the base", "at most", "holds"));
    nanosPerToken.forEach(
        (each, nanos) -> {
          double ratio = nanos / base;
          boolean holds = ratio <= each.maxRatio;
          ObjectNode figures = json.putObject(each.key()).put("cpu_ns_per_token", nanos);
          figures.put("ratio", ratio).put("holds", holds);
          table.add(
              List.of(
                  each.title,
                  decimal(nanos),
                  decimal(ratio),
                  decimal(each.maxRatio),
                  verdict(holds)));
        });
    output.print(json, table);
  }
}
