package dev.tachline.bench.throughput;

import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;

/** Runs the whole topology on backlogs, in a JVM of its own, and checks what it publishes. */
public final class TopologyMeter implements AutoCloseable {
  private static final String NAME = "tachline";

  private final Child child;

  public TopologyMeter(Rig rig, String bootstrapServers, Jvm jvm) {
    this.child =
        rig.java(
            NAME,
            jvm,
            TopologyMain.class,
            bootstrapServers,
            rig.folder(NAME + "/state").toString());
  }

  public Rate measure(Backlog backlog, Stretch stretch) {
    try (PipelineOutput output = new PipelineOutput(backlog)) {
      Turns.give(child, backlog);
      Rate rate = CommitMeter.measure(child, backlog, group(backlog), stretch, output::isComplete);
      output.check();
      return rate;
    }
  }

  /** The consumer group, which is also the prefix of the changelog topics. */
  public static String group(Backlog backlog) {
    return backlog.topics().prefix() + ".internal.streams";
  }

  @Override
  public void close() {
    child.close();
  }
}
