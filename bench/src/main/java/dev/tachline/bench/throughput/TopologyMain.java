package dev.tachline.bench.throughput;

import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.request.Rates;
import dev.tachline.schemas.Topics;
import dev.tachline.streams.Pipeline;
import dev.tachline.streams.PipelineSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The topology as {@code serve} starts it, from a broker's address and a state folder. */
public final class TopologyMain {
  /** Dollars for a million tokens, of every model. */
  public static final BigDecimal INPUT_RATE = new BigDecimal("1.40");

  public static final BigDecimal OUTPUT_RATE = new BigDecimal("4.40");

  /** The defaults, with a price for each model. */
  public static final Policy POLICY =
      new Policy(
          Policy.DEFAULT.labels(),
          Policy.DEFAULT.slos(),
          new PriceList(
              "USD",
              PriceList.DEFAULT.billed(),
              Stream.of("llama-*", "qwen-32b", "mixtral-8x22b").map(TopologyMain::rule).toList()),
          Policy.DEFAULT.timeouts(),
          Policy.DEFAULT.window());

  /** A system property of this name sets the Kafka Streams setting. */
  static final String COMMIT_INTERVAL = "commit.interval.ms";

  private TopologyMain() {}

  public static void main(String[] args) throws IOException {
    Turns.take(topics -> start(args[0], topics, Path.of(args[1]))::close);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a fault.
  private static Pipeline start(String bootstrapServers, Topics topics, Path stateDir) {
    String interval = System.getProperty(COMMIT_INTERVAL);
    Map<String, String> streams = interval == null ? Map.of() : Map.of(COMMIT_INTERVAL, interval);
    PipelineSettings settings =
        new PipelineSettings(
            POLICY, topics, Map.of("bootstrap.servers", bootstrapServers), streams, stateDir);
    Pipeline pipeline =
        Pipeline.start(settings, Backlog.registry(topics), new SimpleMeterRegistry());
    pipeline
        .stopped()
        .whenComplete((nothing, fault) -> Optional.ofNullable(fault).ifPresent(Turns::fail));
    return pipeline;
  }

  private static PriceRule rule(String model) {
    Rates rates = Rates.withFallbacks(INPUT_RATE, null, null, OUTPUT_RATE, null);
    return new PriceRule(model, new Match(model, null, null, Map.of()), null, rates, List.of());
  }
}
