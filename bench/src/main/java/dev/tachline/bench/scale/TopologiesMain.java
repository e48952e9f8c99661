package dev.tachline.bench.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.bench.throughput.Backlog;
import dev.tachline.bench.throughput.TopologyMain;
import dev.tachline.schemas.Topics;
import dev.tachline.streams.Pipeline;
import dev.tachline.streams.PipelineSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Map;

/**
 * Runs one topology after another in the same JVM, so that one warm-up serves them all. A line of
 * input with a topic prefix starts one, and the next line stops it.
 */
public final class TopologiesMain {
  private TopologiesMain() {}

  /** Takes a broker's address, and the folder that holds a state folder for each prefix. */
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String prefix = in.readLine(); prefix != null; prefix = in.readLine()) {
      Topics topics = new Topics(prefix);
      Map<String, String> kafka = Map.of("bootstrap.servers", args[0]);
      PipelineSettings settings =
          new PipelineSettings(
              TopologyMain.POLICY, topics, kafka, Map.of(), Path.of(args[1], prefix));
      Pipeline pipeline =
          Pipeline.start(settings, Backlog.registry(topics), new SimpleMeterRegistry());
      in.readLine();
      pipeline.close();
    }
  }
}
