package dev.tachline.bench.proxy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.emitter.Recorded;
import dev.tachline.bench.proxy.Callers.Round;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sends the same streams through Tachline's proxy, through nginx and through nothing, in turn. */
@Command(name = "proxy", description = "The latency that the proxy adds, beside nginx.")
public final class ProxyBench implements Callable<Integer> {
  private static final List<String> PERCENTILES = List.of("p50", "p99");

  @Mixin private final Output output = new Output();

  @Option(names = "--streams", description = "Replies that stream at once, at 50 tokens/s each.")
  private int streams = 200;

  @Option(names = "--rounds", description = "How often each route has its turn.")
  private int rounds = 3;

  @Option(names = "--seconds", description = "The length of a turn.")
  private int seconds = 6;

  @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Load before the first turn.")
  private int warmUpSeconds = 100;

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "One more option for the proxy's JVM.")
  private List<String> jvmOptions = List.of();

  @Override
  public Integer call() throws IOException {
    if (streams < 1 || rounds < 1 || seconds < 1 || warmUpSeconds < 0) {
      Output.progress(
          "--streams, --rounds and --seconds must be at least 1, and --warm-up at least 0.");
      return 2;
    }
    Path nginx = Nginx.find();
    try (Rig rig = Rig.open()) {
      Wires wires = rig.own(Wires.start());
      ModelServer server = new ModelServer(wires);
      Inbox inbox = rig.own(new Inbox());
      Child proxy =
          rig.tachline(
              "proxy",
              Jvm.AS_SHIPPED.with(jvmOptions.toArray(String[]::new)),
              "proxy",
              "--upstream=http://127.0.0.1:" + server.port(),
              "--port=0",
              "--url=" + inbox.url());
      Route metered = new Route("tachline", URI.create(proxy.awaitUrl()).getPort(), proxy::cpu);
      List<Route> routes =
          List.of(
              new Route("direct", server.port(), () -> Duration.ZERO),
              Nginx.start(rig, nginx, server.port()),
              metered);
      List<Round> sent;
      try {
        sent = takeTurns(new Callers(wires, server, streams, Call.MEAN_TOKENS), routes, metered);
      } catch (BenchFailure e) {
        throw new BenchFailure(e.getMessage() + " The proxy said: " + proxy.err());
      }
      proxy.stop();
      long requests = sent.stream().mapToLong(round -> round.calls().size()).sum();
      inbox.recorded().require(requests, sent.stream().mapToLong(Round::tokens).sum());
      print(routes, inbox.recorded());
    }
    return 0;
  }

  /** Returns every round that went through the metered route, the warm-up included. */
  private List<Round> takeTurns(Callers callers, List<Route> routes, Route metered) {
    List<Round> sent = new ArrayList<>();
    Output.progress("Warming up.");
    // The JVM compiles what runs once for each request only after many thousands of them.
    Duration fifth = Duration.ofSeconds(output.quick() ? 2 : warmUpSeconds).dividedBy(5);
    sent.add(callers.run(metered.port, fifth, 0));
    sent.add(callers.hurried().run(metered.port, fifth.multipliedBy(3), 0));
    sent.add(callers.run(metered.port, fifth, 0));
    int turns = output.quick() ? 1 : rounds;
    for (int turn = 1; turn <= turns; turn++) {
      for (Route route : routes) {
        Output.progress("Round %d of %d: %s.", turn, turns, route.name);
        Round round =
            route.measure(callers, Duration.ofSeconds(output.quick() ? 2 : seconds), turn);
        if (route.equals(metered)) {
          sent.add(round);
        }
      }
    }
    return sent;
  }

  private void print(List<Route> routes, Recorded recorded) {
    ObjectNode figures = Output.object().put("streams", streams);
    routes.forEach(route -> figures.set(route.name, route.figures()));
    ObjectNode added = figures.putObject("over_nginx");
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Added", "No proxy", "nginx", "Tachline", "Over nginx"));
    for (Delay delay : Delay.values()) {
      for (String percentile : PERCENTILES) {
        String label = delay.key().replace('_', ' ') + ", " + percentile + " (ms)";
        String pointer = "/" + delay.key() + "_ms/" + percentile;
        added.withObjectProperty(delay.key() + "_ms").put(percentile, overNginx(figures, pointer));
        table.add(row(label, "%.3f", figures, pointer));
      }
    }
    table.add(row("CPU for a chunk (us)", "%.1f", figures, "/cpu_us_per_chunk"));
    figures
        .putObject("recorded")
        .put("requests", recorded.ends())
        .put("tokens", recorded.billedTokens());
    Output.progress(
        "All %,d requests and %,d tokens were recorded.", recorded.ends(), recorded.billedTokens());
    output.print(figures, table);
  }

  private static List<String> row(String label, String format, JsonNode figures, String pointer) {
    List<String> row = new ArrayList<>(List.of(label));
    for (String route : List.of("direct", "nginx", "tachline")) {
      row.add(String.format(Locale.ROOT, format, figures.path(route).at(pointer).asDouble()));
    }
    row.add(String.format(Locale.ROOT, format, overNginx(figures, pointer)));
    return row;
  }

  private static double overNginx(JsonNode figures, String pointer) {
    double more =
        figures.at("/tachline" + pointer).asDouble() - figures.at("/nginx" + pointer).asDouble();
    return Math.round(more * 1000) / 1000.0;
  }
}
