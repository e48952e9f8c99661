package dev.tachline.flink;

import dev.tachline.app.HttpCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.function.CheckedSupplier;

/** Flink in this JVM, with one task manager, on 127.0.0.1. */
record TestCluster(MiniCluster flink) implements AutoCloseable {
  private static final int SLOTS = 12;
  private static TestCluster shared;

  static synchronized TestCluster shared() {
    shared = shared == null ? CheckedSupplier.unchecked(TestCluster::inOwnFolder).get() : shared;
    return shared;
  }

  static TestCluster start(Path scratch) throws Exception {
    Configuration settings =
        Configuration.fromMap(
            Map.of(
                "rest.bind-port", "0",
                "rest.bind-address", "127.0.0.1",
                "rest.address", "127.0.0.1",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1",
                "taskmanager.memory.managed.size", "512m",
                "metrics.fetcher.update-interval", "200ms",
                "io.tmp.dirs", scratch.toString(),
                "web.tmpdir", scratch.toString()));
    MiniCluster flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress("127.0.0.1")
                .setNumSlotsPerTaskManager(SLOTS)
                .build());
    flink.start();
    return new TestCluster(flink);
  }

  private static TestCluster inOwnFolder() throws Exception {
    Path scratch = Files.createTempDirectory("tachline-flink-cluster");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(scratch.toFile())));
    return start(scratch);
  }

  HttpCalls rest() {
    return new HttpCalls(flink.getRestAddress().join().toString());
  }

  /** One of the job's gauges, summed over the subtasks, by the calls that the manual gives. */
  static long gauge(HttpCalls rest, String job, String name)
      throws IOException, InterruptedException {
    for (var vertex : rest.get("/jobs/" + job).json().path("vertices")) {
      if (vertex.path("name").asText().equals("join")) {
        String path = "/jobs/%s/vertices/%s/subtasks/metrics?get=join.tachline.%s";
        return rest.get(path.formatted(job, vertex.path("id").asText(), name))
            .json()
            .at("/0/sum")
            .asLong(-1);
      }
    }
    return -1;
  }

  @Override
  public void close() {
    flink.closeAsync().join();
  }
}
