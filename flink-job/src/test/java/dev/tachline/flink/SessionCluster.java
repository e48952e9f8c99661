package dev.tachline.flink;

import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A job manager, a task manager and Flink's command line, each a JVM that has only Flink. */
final class SessionCluster implements AutoCloseable {
  /** What a distribution lacks, so that the job's jar must bring it. */
  private static final String NOT_FLINK =
      "(tachline|kafka|flink-connector-kafka|jackson|avro|picocli|sketches|hash4j|zstd|jspecify).*";

  private static final String SETTINGS =
      """
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.rpc.port: %d
      jobmanager.bind-host: 127.0.0.1
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      rest.port: %d
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 2
      taskmanager.cpu.cores: 2
      taskmanager.memory.task.heap.size: 512m
      taskmanager.memory.task.off-heap.size: 0b
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.managed.size: 128m
      taskmanager.memory.network.min: 32m
      taskmanager.memory.network.max: 32m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      execution.checkpointing.dir: %s
      """;

  private static final String LOGGING =
      """
      <configuration>
        <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
          <target>System.err</target>
          <encoder><pattern>%level %logger %msg%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="err"/></root>
      </configuration>
      """;

  final HttpCalls rest;

  private final Path dir;
  private final List<TachlineProcess> processes = new ArrayList<>();

  SessionCluster(Path dir) throws IOException {
    this.dir = dir;
    int port = FreePort.take();
    rest = new HttpCalls("http://127.0.0.1:" + port);
    Files.writeString(dir.resolve("logback.xml"), LOGGING);
    Files.writeString(
        dir.resolve("config.yaml"),
        SETTINGS.formatted(FreePort.take(), port, dir.resolve("checkpoints").toUri()));
  }

  /** Returns once this job manager has its port. */
  void start() throws IOException {
    String here = dir.toString();
    TachlineProcess jobManager =
        java(Map.of(), "runtime.entrypoint.StandaloneSessionClusterEntrypoint", "-c", here);
    java(Map.of(), "runtime.taskexecutor.TaskManagerRunner", "-c", here);
    jobManager.awaitOnStderr("Rest endpoint listening at 127.0.0.1");
  }

  /** As {@code bin/flink}. */
  TachlineProcess flink(Map<String, String> environment, String... args) throws IOException {
    return java(environment, "client.cli.CliFrontend", args);
  }

  String logs() throws IOException {
    StringBuilder all = new StringBuilder();
    for (TachlineProcess process : processes) {
      all.append(process.out()).append(process.err());
    }
    return all.toString();
  }

  @Override
  public void close() {
    processes.forEach(TachlineProcess::kill);
  }

  private TachlineProcess java(Map<String, String> more, String main, String... args)
      throws IOException {
    String flinkOnly =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(
                entry -> entry.endsWith(".jar") && !new File(entry).getName().matches(NOT_FLINK))
            .collect(Collectors.joining(File.pathSeparator));
    Map<String, String> environment = new HashMap<>(more);
    environment.put("FLINK_CONF_DIR", dir.toString());
    List<String> program =
        List.of(
            // As a distribution's config.yaml has it.
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Dlogback.configurationFile=" + dir.resolve("logback.xml"),
            "-cp",
            flinkOnly,
            "org.apache.flink." + main);
    TachlineProcess process = TachlineProcess.java(dir, environment, program, args);
    processes.add(process);
    return process;
  }
}
