package dev.tachline.bench.scale;

import static dev.tachline.bench.scale.Figures.decimal;
import static dev.tachline.bench.scale.Figures.verdict;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.load.Feeder;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.load.Traffic;
import dev.tachline.bench.load.Workload;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Wait;
import dev.tachline.core.policy.Policy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Finds the full load of one {@code serve}, and times requests through it at half of that. */
@Command(
    name = "freshness",
    description = "The delay from a request's last event to Kafka and the API, at half load.")
public final class FreshnessCommand implements Callable<Integer> {
  private static final Duration WINDOW = Policy.DEFAULT.window();
  private static final double MAX_TOPIC_SECONDS = 2;
  private static final double MAX_API_SECONDS = (double) WINDOW.toSeconds() + 5;

  /** Gaps as short as they are when so few requests give a full load. */
  private static final Workload FLAT_OUT = Workload.BATCHED.at(2_000_000);

  /** Several commits' worth, so that the topology never waits for input. */
  private static final int BACKLOG_REQUESTS = 20_000;

  @Mixin private final Output output = new Output();

  @Option(names = "--flink", description = "Time the Flink job in place of the streams role.")
  private boolean flink;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    try (Rig rig = Rig.open()) {
      Served server =
          flink ? Served.withFlink(rig, Jvm.AS_SHIPPED) : Served.start(rig, Jvm.AS_SHIPPED);
      Feeder feeder = rig.own(server.feeder());
      Delays delays = new Delays(WINDOW);
      CommittedRequests committed =
          rig.own(
              new CommittedRequests(
                  server.bootstrapServers(), id -> delays.committed(id, nowMicros())));

      Traffic flood = Traffic.nearNow(FLAT_OUT, Long.MAX_VALUE);
      long fullLoad = output.quick() ? 40_000 : fullLoad(feeder, flood, committed);
      flood.drain();
      Totals before = feeder.backlog(flood, Long.MAX_VALUE);
      server.awaitTotals(before);

      Output.progress("Full load is %,d tokens a second. Sending half of that.", fullLoad);
      Workload workload = Workload.BATCHED.withSeed(2).withOpenRequests(output.quick() ? 50 : 2000);
      Duration length = output.quick() ? Duration.ofSeconds(1) : WINDOW.multipliedBy(3);
      var feeding =
          new FutureTask<>(() -> feeder.paced(workload, fullLoad / 2.0, length, delays::sent));
      new Thread(feeding, "feeder").start();
      Wait.until(
          "every request to show",
          () -> {
            Thread.sleep(200);
            long requests = Summaries.requests(server.summary()) - before.requests();
            delays.summarised(requests, nowMicros());
            return feeding.isDone() && delays.allHaveShown();
          });
      Totals sent = before.plus(feeding.get());
      server.awaitTotals(sent);
      Summaries.require("request records", sent.requests(), committed.count());
      print(fullLoad, delays.toTopic(), delays.toApi());
    }
    return 0;
  }

  /** Tokens committed in a second while input is always waiting, after a warm-up. */
  private long fullLoad(Feeder feeder, Traffic flood, CommittedRequests committed)
      throws InterruptedException {
    Output.progress("Warming up, and finding the full load.");
    keepBusy(feeder, flood, committed, Duration.ofSeconds(30));
    long startNanos = System.nanoTime();
    long startRequests = committed.count();
    keepBusy(feeder, flood, committed, WINDOW);
    long tokens = (committed.count() - startRequests) * FLAT_OUT.tokensPerRequest();
    return Math.round(1e9 * (double) tokens / (double) (System.nanoTime() - startNanos));
  }

  private void keepBusy(Feeder feeder, Traffic flood, CommittedRequests committed, Duration length)
      throws InterruptedException {
    // Flink commits far less often.
    int backlog = flink ? 5 * BACKLOG_REQUESTS : BACKLOG_REQUESTS;
    for (long start = System.nanoTime(); System.nanoTime() - start < length.toNanos(); ) {
      if (flood.totals().requests() - committed.count() < backlog) {
        feeder.backlog(flood, 10_000);
      } else {
        Thread.sleep(10);
      }
    }
  }

  private void print(long fullLoad, Delays.Spread topic, Delays.Spread api) {
    ObjectNode json = Output.object().put("full_load_tokens_per_second", fullLoad);
    output.print(
        json,
        List.of(
            List.of(
                "Seconds to",
                "p50",
                "p99",
                "max",
                flink ? "Streams' goal" : "goal for p99",
                "holds"),
            row("tachline.requests", json.putObject("requests_seconds"), topic, MAX_TOPIC_SECONDS),
            row("the API's summary", json.putObject("api_seconds"), api, MAX_API_SECONDS)));
  }

  private static List<String> row(String name, ObjectNode json, Delays.Spread took, double limit) {
    boolean holds = took.p99() < limit;
    json.put("p50", took.p50()).put("p99", took.p99()).put("max", took.max()).put("holds", holds);
    return List.of(
        name,
        decimal(took.p50()),
        decimal(took.p99()),
        decimal(took.max()),
        decimal(limit),
        verdict(holds));
  }

  private static long nowMicros() {
    return System.currentTimeMillis() * 1000;
  }
}
