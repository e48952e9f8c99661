package dev.tachline.bench.flink;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Starts the job as its users do, by {@code flink-job/run}, which becomes the JVM. */
public final class LocalFlink {
  private static final Duration FIRST_BUILD = Duration.ofMinutes(20);

  private LocalFlink() {}

  /** Builds it if its sources changed, so that no measurement waits for that. */
  public static void build(Rig rig) {
    run(rig, "flink-build", Jvm.THRIFTY, "--help").awaitSuccess(FIRST_BUILD);
  }

  public static Child start(
      Rig rig, String name, Jvm jvm, Path config, String brokers, String registryUrl) {
    return run(
        rig, name, jvm, "--config=" + config, "--kafka=" + brokers, "--registry=" + registryUrl);
  }

  private static Child run(Rig rig, String name, Jvm jvm, String... args) {
    String root = System.getenv("TACHLINE_ROOT");
    if (root == null) {
      throw new BenchFailure("The Flink job is built from the sources. Start this by bench/run.");
    }
    List<String> command = new ArrayList<>();
    command.add("env");
    command.add("JAVA_HOME=" + System.getProperty("java.home"));
    command.add("JAVA_OPTS=" + String.join(" ", jvm.options()));
    command.add(Path.of(root, "flink-job", "run").toString());
    command.addAll(List.of(args));
    return rig.start(name, command);
  }
}
