package dev.tachline.bench.throughput;

import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import java.nio.file.Path;

/** Runs the whole topology on a backlog, in a JVM of its own, and checks what it publishes. */
public final class TopologyMeter {
  private TopologyMeter() {}

  public static Rate measure(Rig rig, Backlog backlog, Stretch stretch, Jvm jvm) {
    Rate rate;
    try (PipelineOutput output = new PipelineOutput(backlog)) {
      try (Child child = start(rig, backlog, jvm)) {
        rate = CommitMeter.measure(child, backlog, group(backlog), stretch, output::isComplete);
      }
      output.check();
    }
    return rate;
  }

  public static Child start(Rig rig, Backlog backlog, Jvm jvm) {
    String prefix = backlog.topics().prefix();
    return rig.java(
        prefix,
        jvm,
        TopologyMain.class,
        backlog.bootstrapServers(),
        prefix,
        stateDir(rig, backlog).toString());
  }

  public static Path stateDir(Rig rig, Backlog backlog) {
    return rig.folder(backlog.topics().prefix() + "/state");
  }

  /** The consumer group, which is also the prefix of the changelog topics. */
  public static String group(Backlog backlog) {
    return backlog.topics().prefix() + ".internal.streams";
  }
}
