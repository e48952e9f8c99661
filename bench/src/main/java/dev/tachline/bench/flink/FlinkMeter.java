package dev.tachline.bench.flink;

import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.RegistryServer;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.throughput.Backlog;
import dev.tachline.bench.throughput.CommitMeter;
import dev.tachline.bench.throughput.PipelineOutput;
import dev.tachline.bench.throughput.Rate;
import dev.tachline.bench.throughput.Stretch;
import dev.tachline.bench.throughput.TopologyMain;
import dev.tachline.bench.throughput.TopologyMeter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the Flink job on a backlog, with the topology's meter and the same checks of its output. */
public final class FlinkMeter {
  /** The job gets this share of the topology's requests, which keeps it busy for about as long. */
  public static final double SHARE = 0.4;

  private FlinkMeter() {}

  public static Rate measure(Rig rig, Backlog backlog, Stretch stretch, Jvm jvm) {
    String name = backlog.topics().prefix();
    try (PipelineOutput output = new PipelineOutput(backlog);
        RegistryServer server = new RegistryServer(Backlog.registry(backlog.topics()))) {
      String registry = server.url().toString();
      Rate rate;
      try (Child child =
          LocalFlink.start(
              rig, name, jvm, config(rig, name), backlog.bootstrapServers(), registry)) {
        rate =
            CommitMeter.measure(
                child, backlog, TopologyMeter.group(backlog), stretch, output::isComplete);
      }
      output.check();
      return rate;
    }
  }

  /** {@link TopologyMain#POLICY} as a file. */
  private static Path config(Rig rig, String prefix) {
    StringBuilder yaml = new StringBuilder("kafka: {topic_prefix: " + prefix + "}\n");
    yaml.append("prices:\n  rules:\n");
    for (var rule : TopologyMain.POLICY.prices().rules()) {
      yaml.append(
          "    - {match: {model: '%s'}, per_million: {input: %s, output: %s}}\n"
              .formatted(rule.match().model(), TopologyMain.INPUT_RATE, TopologyMain.OUTPUT_RATE));
    }
    try {
      return Files.writeString(rig.folder(prefix).resolve("tachline.yaml"), yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
