package dev.tachline.app.distribution;

import static dev.tachline.app.TachlineProcess.PATIENCE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The emitter as another project gets it: jars and POMs in a repository, with no parent POM. */
@Tag("slow")
class EmitterArtifactIT {
  private static final Path ROOT = Path.of(System.getProperty("tachline.root"));
  private static final String VERSION = System.getProperty("tachline.version");

  @TempDir Path folder;

  @Test
  void aSeparateProjectBuildsAgainstItAndReportsOverHttpAndKafka() throws Exception {
    Files.writeString(folder.resolve("config.yaml"), "window: 1s\nkafka: {partitions: 1}\n");
    int kafkaPort = FreePort.take();
    try (TachlineProcess server =
        TachlineProcess.start(
            folder, "serve", "--config=config.yaml", "--port=0", "--kafka-port=" + kafkaPort)) {
      List<Path> jars = buildExample();
      assertThat(jars.stream().mapToLong(jar -> jar.toFile().length()).sum()).isLessThan(6_000_000);
      assertThat(jars).noneMatch(jar -> jar.getFileName().toString().startsWith("kafka"));

      HttpCalls api = server.awaitReady();
      runExample(jars, api.url());
      List<Path> withKafka = Stream.concat(jars.stream(), kafkaClient().stream()).toList();
      runExample(withKafka, api.url(), "127.0.0.1:" + kafkaPort);

      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> {
                JsonNode acme = api.get("/api/v1/summary?tenant=acme").json().at("/groups/0");
                assertThat(acme.at("/requests/ok").asInt()).isEqualTo(2);
                assertThat(acme.at("/tokens/input").asInt()).isEqualTo(1800);
                assertThat(acme.at("/tokens/output").asInt()).isEqualTo(10);
              });
    }
  }

  @Test
  void itComesWithSourcesAndTheJavadocOfItsPublicTypes() throws IOException {
    String built = ROOT + "/ingest/emitter/target/tachline-emitter-" + VERSION;
    try (JarFile sources = new JarFile(built + "-sources.jar");
        JarFile javadoc = new JarFile(built + "-javadoc.jar")) {
      assertThat(sources.getEntry("dev/tachline/emitter/Emitter.java")).isNotNull();
      assertThat(javadoc.getEntry("dev/tachline/emitter/Emitter.html")).isNotNull();
      assertThat(javadoc.getEntry("dev/tachline/emitter/Spool.html")).isNull();
    }
  }

  /** Returns the jars that Maven resolved for it. The user's own repository is only read. */
  private List<Path> buildExample() throws Exception {
    for (String module : List.of("core", "schemas", "ingest/emitter")) {
      Path built = ROOT.resolve(module).resolve("target");
      String artifact = "tachline-" + Path.of(module).getFileName();
      String name = artifact + "-" + VERSION;
      Path place = folder.resolve("repository/dev/tachline").resolve(artifact).resolve(VERSION);
      Files.createDirectories(place);
      Files.copy(built.resolve(name + ".jar"), place.resolve(name + ".jar"));
      Path pom = Files.copy(built.resolve(".flattened-pom.xml"), place.resolve(name + ".pom"));
      assertThat(pom).content().doesNotContain("<parent>", "${");
    }
    Path example = ROOT.resolve("examples/emitter");
    Program.run(folder, "cp", "-R", example + "/pom.xml", example + "/src", ".");
    Program.run(
        folder,
        "env",
        "MAVEN_OPTS=-XX:+UseSerialGC -XX:TieredStopAtLevel=1",
        ROOT + "/mvnw",
        "--batch-mode",
        "-Dmaven.repo.local=" + folder.resolve("repository"),
        "-Dmaven.repo.local.tail=" + System.getProperty("tachline.repository"),
        "compile",
        "dependency:copy-dependencies");
    try (Stream<Path> jars = Files.list(folder.resolve("target/dependency"))) {
      return jars.toList();
    }
  }

  private static List<Path> kafkaClient() throws IOException {
    try (Stream<Path> jars = Files.list(ROOT.resolve("app/target/lib"))) {
      return jars.filter(jar -> jar.getFileName().toString().matches("(kafka-clients|lz4|zstd)-.*"))
          .toList();
    }
  }

  private void runExample(List<Path> jars, String... args) throws Exception {
    String classPath =
        Stream.concat(Stream.of(folder.resolve("target/classes")), jars.stream())
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    List<String> program = List.of("-cp", classPath, "example.OneRequest");
    try (TachlineProcess example = TachlineProcess.java(folder, Map.of(), program, args)) {
      assertThat(example.awaitExit()).as(example.err()).isZero();
    }
  }
}
