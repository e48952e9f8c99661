package dev.tachline.app.distribution;

import static dev.tachline.app.TachlineProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built archive, unpacked read-only under a name with spaces, and run through a link. */
@Tag("slow")
class InstalledIT {
  private static final String VERSION = System.getProperty("tachline.version");
  private static final Pattern READY = Pattern.compile("ready at (http://\\S+)\\R");

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    String name = "tachline-" + VERSION;
    Path archive = Path.of(System.getProperty("tachline.root"), "app/target", name + ".tar.gz");
    home = Files.createDirectory(folder.resolve("my programs")).resolve(name);
    Program.run(folder, "tar", "-xpzf", archive.toString(), "-C", "my programs");
    Files.createSymbolicLink(
        folder.resolve("link"), folder.relativize(home).resolve("bin/tachline"));
    Program.run(folder, "sh", "-c", "chmod -R a-w 'my programs' && chmod a+rwx . 'my programs'");
  }

  @AfterAll
  static void allowRemoval() throws Exception {
    Program.run(folder, "chmod", "-R", "u+w", "my programs");
  }

  @Test
  void anOrdinaryUserRunsTheDemo() throws Exception {
    try (Program demo = Program.start(folder, tachline("demo", "--port=0", "--kafka-port=0"))) {
      await()
          .atMost(PATIENCE)
          .until(() -> !demo.process().isAlive() || READY.matcher(demo.output()).find());
      assertThat(demo.output()).containsPattern(READY);
      HttpCalls http =
          new HttpCalls(READY.matcher(demo.output()).results().findFirst().get().group(1));

      assertThat(http.get("/").body()).contains("<title>");
      assertThat(http.get("/api/v1/status").json().path("simulated").asBoolean()).isTrue();
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(500))
          .untilAsserted(
              () -> {
                JsonNode summary = http.get("/api/v1/summary?group_by=none").json();
                assertThat(summary.at("/groups/0/requests/total").asInt()).isPositive();
              });
    }
  }

  @Test
  void itKnowsItsVersionAndReadsItsExamples() throws Exception {
    assertThat(Program.run(folder, tachline("--version"))).isEqualTo("tachline " + VERSION + "\n");
    assertThat(Program.run(folder, tachline("analyze", home + "/examples/events.jsonl", "--json")))
        .contains("\"latency_ms\"");
  }

  @Test
  void libHoldsExactlyTheClassPathAndTheNoticesNameAllOfIt() throws Exception {
    List<String> jars;
    try (Stream<Path> files = Files.list(home.resolve("lib"))) {
      jars = files.map(file -> home.relativize(file).toString()).toList();
    }
    try (JarFile jar = new JarFile(home.resolve("tachline.jar").toFile())) {
      String classPath = jar.getManifest().getMainAttributes().getValue("Class-Path");
      assertThat(jars).containsExactlyInAnyOrder(classPath.split(" ", -1));
    }
    String notices = Files.readString(home.resolve("THIRD-PARTY-NOTICES.txt"));
    String asFileNames = notices.replaceAll("(?m)^[^\\s:]+:(\\S+):(\\S+)$", "lib/$1-$2.jar");

    assertThat(jars).allMatch(jar -> jar.startsWith("lib/tachline-") || asFileNames.contains(jar));
    assertThat(notices).contains("Apache Kafka\nCopyright", "Leon Sorokin", "DuckDB Foundation");
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    assertThat(home.resolve("completion/tachline")).content().contains("--upstream");
  }

  private static String[] tachline(String... args) {
    List<String> command = new ArrayList<>();
    // No permission stops root.
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.addAll(List.of("env", "HOME=/nonexistent", "TMPDIR=" + folder));
    command.addAll(List.of("JAVA_OPTS=-Xmx1g -XX:TieredStopAtLevel=1", "./link"));
    command.addAll(List.of(args));
    return command.toArray(String[]::new);
  }
}
