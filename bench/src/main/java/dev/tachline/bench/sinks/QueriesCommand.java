package dev.tachline.bench.sinks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bench/run queries}. */
@Command(
    name = "queries",
    description = "How long the dashboard's queries take, with 1,000 tenants and 30 days stored.")
public final class QueriesCommand implements Callable<Integer> {
  private static final long WINDOW_NANOS = Duration.ofSeconds(10).toNanos();

  @Mixin private final Output output = new Output();

  @Option(names = "--db", split = ",", description = "Any of duckdb and postgresql.")
  private List<Database> databases = new ArrayList<>(List.of(Database.values()));

  private final ObjectNode figures = Output.object();
  private final List<List<String>> table = new ArrayList<>();
  private int liveWindows;

  @Override
  public Integer call() throws Exception {
    table.add(
        List.of("Milliseconds", "Database", "First", "Median", "Worst", "First after a restart"));
    try (Rig rig = Rig.open()) {
      Site site = new Site(rig);
      History history = new History(output.quick() ? 20 : 1000, output.quick());
      WindowFeed feed = rig.own(new WindowFeed(site));
      feed.publish(history.parts());
      figures.put("window_parts", feed.published());
      for (Database database : databases) {
        Output.progress("Storing %,d window parts in %s.", feed.published(), database.title);
        try (Database.Open open = database.open(rig)) {
          Server server =
              site.serve("sink-" + database.key(), "--roles=sinks,api", "--db=" + open.url());
          awaitRolledUp(server, feed.published());
          Output.progress("Querying.");
          Map<Query, List<Double>> millis = measure(server, history, feed);
          server.child().stop();
          server.child().start();
          Server restarted = new Server(server.child(), server.child().awaitUrl());
          millis.forEach(
              (query, times) -> report(database, query, times, query.time(restarted, history, 0)));
          server.child().kill();
        }
      }
    }
    output.print(figures, table);
    return 0;
  }

  private static void awaitRolledUp(Server server, long parts) {
    Wait.until(
        "the sink to store and roll up every part",
        Wait.PATIENCE.multipliedBy(3),
        () -> {
          Thread.sleep(500);
          return server.metric("tachline_sink_rows_total{table=\"window_parts\"}") == parts
              && server.metric("tachline_sink_pending_parts") == 0;
        });
  }

  /** Meanwhile the sink stores a window of every series each 10 seconds, as in a live fleet. */
  private Map<Query, List<Double>> measure(Server server, History history, WindowFeed feed) {
    Map<Query, List<Double>> millis = new EnumMap<>(Query.class);
    long windowDueNanos = System.nanoTime();
    for (int call = 0; call < (output.quick() ? 2 : Query.CALLS); call++) {
      for (Query query : Query.values()) {
        millis
            .computeIfAbsent(query, absent -> new ArrayList<>())
            .add(query.time(server, history, call));
      }
      if (System.nanoTime() - windowDueNanos >= 0) {
        windowDueNanos += WINDOW_NANOS;
        feed.publish(history.liveWindow(liveWindows++));
      }
    }
    return millis;
  }

  private void report(Database database, Query query, List<Double> millis, double restartedMillis) {
    List<Double> sorted = millis.stream().sorted().toList();
    double median = sorted.get(sorted.size() / 2);
    double worst = sorted.get(sorted.size() - 1);
    figures
        .withObjectProperty(database.key())
        .putObject(query.key())
        .put("first_ms", millis.get(0))
        .put("median_ms", median)
        .put("worst_ms", worst)
        .put("first_after_restart_ms", restartedMillis);
    List<String> row = new ArrayList<>(List.of(query.title, database.title));
    DoubleStream.of(millis.get(0), median, worst, restartedMillis)
        .mapToObj(SinksCommand::whole)
        .forEach(row::add);
    table.add(row);
  }
}
