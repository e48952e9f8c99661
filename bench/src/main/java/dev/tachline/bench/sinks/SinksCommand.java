package dev.tachline.bench.sinks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.load.Feeder;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.load.Workload;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bench/run sinks}. */
@Command(
    name = "sinks",
    description = "How fast each database takes the topology's output, beside the topology.")
public final class SinksCommand implements Callable<Integer> {
  private static final Workload WORKLOAD = Workload.BATCHED;
  private static final int QUICK_REQUESTS = 20_000;

  @Mixin private final Output output = new Output();

  @Option(names = "--requests", description = "How many requests, of which a third warm up.")
  private long requests = 600_000;

  @Option(names = "--db", split = ",", description = "Any of duckdb and postgresql.")
  private List<Database> databases = new ArrayList<>(List.of(Database.values()));

  private final ObjectNode figures = Output.object();
  private final List<List<String>> table = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    long count = output.quick() ? QUICK_REQUESTS : Math.max(QUICK_REQUESTS, requests);
    table.add(
        List.of(
            "",
            "Requests/s",
            "Tokens/s",
            "Of topology",
            "Second half",
            "Requests/CPU-s",
            "Tokens/CPU-s",
            "Java us/request",
            "Server us/request"));
    try (Rig rig = Rig.open()) {
      Site site = new Site(rig);
      Output.progress("Writing the events of %,d requests.", count);
      Totals sent;
      try (Feeder feeder = new Feeder(site.kafka, site.registry, Topics.DEFAULT)) {
        sent = feeder.backlog(WORKLOAD, count);
      }
      Output.progress("Running the topology.");
      Pace topology = TopologyRun.of(site, count);
      report("topology", "Topology", topology, topology);
      for (Database database : databases) {
        Output.progress("Storing its output in %s.", database.title);
        try (Database.Open open = database.open(rig)) {
          report(database.key(), database.title, drain(site, database, open, sent), topology);
        }
      }
    }
    output.print(figures.put("requests", count), table);
    return 0;
  }

  private static Pace drain(Site site, Database database, Database.Open open, Totals sent)
      throws Exception {
    Server server = site.serve("sink-" + database.key(), "--roles=sinks,api", "--db=" + open.url());
    // The lag also counts window parts and markers, which are a few in a thousand.
    Pace pace =
        Pace.follow(
            server.child(),
            open::serverCpu,
            sent.requests(),
            () ->
                Math.max(
                    0,
                    sent.requests()
                        - server.json("/api/v1/status").at("/lag/sink_records").asLong()));
    StoredTotals.check(server, sent);
    server.child().kill();
    return pace;
  }

  private void report(String key, String title, Pace pace, Pace topology) {
    int tokens = WORKLOAD.tokensPerRequest();
    double share = pace.requestsPerSecond() / topology.requestsPerSecond();
    figures
        .putObject(key)
        .put("requests_per_s", Math.round(pace.requestsPerSecond()))
        .put("tokens_per_s", Math.round(tokens * pace.requestsPerSecond()))
        .put("share_of_topology", share)
        .put("second_half_share", pace.trend())
        .put("requests_per_cpu_s", Math.round(pace.requestsPerCpuSecond()))
        .put("tokens_per_cpu_s", Math.round(tokens * pace.requestsPerCpuSecond()))
        .put("java_cpu_us_per_request", pace.cpuMicrosPerRequest())
        .put("server_cpu_us_per_request", pace.serverCpuMicrosPerRequest());
    table.add(
        List.of(
            title,
            whole(pace.requestsPerSecond()),
            whole(tokens * pace.requestsPerSecond()),
            whole(100 * share) + "%",
            whole(100 * pace.trend()) + "%",
            whole(pace.requestsPerCpuSecond()),
            whole(tokens * pace.requestsPerCpuSecond()),
            whole(pace.cpuMicrosPerRequest()),
            whole(pace.serverCpuMicrosPerRequest())));
  }

  static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
