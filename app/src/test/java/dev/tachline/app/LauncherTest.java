package dev.tachline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real script, in a small project whose Maven and Java only say how they were called. */
class LauncherTest {
  private static final String MAVEN =
      """
      cat >/dev/null
      echo "$*" >>builds.txt
      [ ! -e core/src/main/Broken.java ] || { echo 'Broken.java: no such symbol'; exit 1; }
      mkdir -p app/target/quick/lib && echo jar >app/target/quick/tachline.jar
      """;
  private static final String JAVA =
      """
      [ "$1" != -fullversion ] || { echo 'openjdk full version "VERSION"' >&2; exit; }
      printf '%s\\n' "pid $$" "in $(pwd -P)" "$@"
      exec cat
      """;

  @TempDir Path folder;
  private Path project;
  private Path launcher;
  private final Map<String, String> environment = new HashMap<>();

  private record Run(Process process, Path outFile, Path errFile) {
    int exitCode() throws InterruptedException {
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
      return process.exitValue();
    }

    List<String> out() throws Exception {
      assertThat(exitCode()).as(err()).isZero();
      return Files.readAllLines(outFile);
    }

    String err() throws Exception {
      exitCode();
      return Files.readString(errFile);
    }
  }

  @BeforeEach
  void makeProject() throws IOException {
    project = Files.createDirectory(folder.resolve("my project"));
    Path original = Path.of(System.getProperty("tachline.root"), "tachline");
    launcher = Files.copy(original, project.resolve("tachline"));
    Path building = Path.of(".mvn/build-if-stale.sh");
    write(project.resolve(building), Files.readString(original.resolveSibling(building)));
    write(project.resolve("mvnw"), MAVEN);
    write(project.resolve("pom.xml"), "<project/>");
    write(project.resolve("core/src/main/A.java"), "class A {}");
    Files.writeString(folder.resolve("input"), "from standard input\n");
    environment.put("PATH", System.getenv("PATH"));
    environment.put("JAVA_HOME", jdk("17.0.2+8").toString());
  }

  @Test
  void buildsThenBecomesJavaWithArgumentsFolderAndInputIntact() throws Exception {
    launcher = Files.createSymbolicLink(folder.resolve("link"), Path.of("my project/tachline"));
    environment.put("JAVA_OPTS", "-Xmx1g -Dglob=*");

    Run run = start("analyze", "two words", "", "*");

    assertThat(run.out())
        .startsWith("pid " + run.process().pid(), "in " + folder.toRealPath())
        .containsSequence("-Xmx1g", "-Dglob=*", "-jar")
        .endsWith("analyze", "two words", "", "*", "from standard input");
    assertThat(run.err()).contains("Building Tachline");
    assertThat(builds()).singleElement().asString().contains("-Dquick");
  }

  @Test
  void rebuildsForAChangedAddedOrDeletedSourceAndForNothingElse() throws Exception {
    assertBuildsSoFar(1);
    write(project.resolve("core/src/test/ATest.java"), "class ATest {}");
    write(project.resolve("README.md"), "Words.");
    assertBuildsSoFar(1);
    write(project.resolve("core/src/main/A.java"), "class B {}");
    assertBuildsSoFar(2);
    write(project.resolve("ingest/gateway/src/main/C.java"), "class C {}");
    assertBuildsSoFar(3);
    Files.delete(project.resolve("core/src/main/A.java"));
    assertBuildsSoFar(4);
    write(project.resolve("core/pom.xml"), "<project/>");
    assertBuildsSoFar(5);

    assertThat(start().err()).isEmpty();
    assertThat(files("tachline.jar")).hasSize(1);
  }

  @Test
  void launchersThatStartTogetherBuildOnce() throws Exception {
    List<Run> runs = List.of(start("a"), start("a"), start("a"));

    for (Run run : runs) {
      assertThat(run.out()).contains("a");
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aRebuildKeepsARunningServersJarsAndAKilledOnesTemporaryFilesGo() throws Exception {
    Process server = builder("serve").redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try {
      write(temporaryFolderOf(server).resolve("native.so"), "");

      write(project.resolve("core/src/main/A.java"), "class B {}");
      assertBuildsSoFar(2);
      assertThat(files("tachline.jar")).hasSize(2);
      write(project.resolve("core/src/main/A.java"), "class A {}");
      assertBuildsSoFar(2);
      assertThat(files("native.so")).hasSize(1);
    } finally {
      server.destroyForcibly().waitFor();
    }

    assertBuildsSoFar(2);
    assertThat(files("native.so")).isEmpty();
  }

  @Test
  void aFailedBuildShowsItsOutputAndRunsNoOlderOne() throws Exception {
    assertBuildsSoFar(1);
    write(project.resolve("core/src/main/Broken.java"), "");

    Run run = start();

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("no such symbol", "The build failed", "build.log");
    assertThat(run.outFile()).isEmptyFile();
  }

  @Test
  void saysWhatToInstallWithoutJava() throws Exception {
    environment.remove("JAVA_HOME");
    environment.put("PATH", project.resolve("core").toString());
    assertRefused("none on the PATH");

    environment.put("JAVA_HOME", project.toString());
    assertRefused("holds no bin/java");
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_392-b08, Java 8", "11.0.21+9, Java 11", "16-ea, Java 16"})
  void refusesAnOldJava(String version, String named) throws Exception {
    environment.put("JAVA_HOME", jdk(version).toString());

    assertRefused(named + ", which is too old");
  }

  @Test
  void needsACompilerOnlyToBuild() throws Exception {
    assertBuildsSoFar(1);
    Files.delete(Path.of(environment.get("JAVA_HOME"), "bin/javac"));
    assertBuildsSoFar(1);

    write(project.resolve("core/src/main/A.java"), "class B {}");
    assertRefused("no compiler");
  }

  @Test
  void installedItBuildsNothingAndGivesTheJvmTheSameOptions() throws Exception {
    List<String> inCheckout = start("proxy").out();
    Path home = install();
    Files.delete(Path.of(environment.get("JAVA_HOME"), "bin/javac"));

    Run run = start("proxy");

    assertThat(run.out()).containsSequence("-jar", home.toRealPath() + "/tachline.jar", "proxy");
    assertThat(run.out().stream().filter(word -> word.startsWith("-")))
        .containsExactlyElementsOf(inCheckout.stream().filter(w -> w.startsWith("-")).toList());
    assertThat(run.err()).isEmpty();
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Others have no flock, and no such cleaning.")
  void installedItRemovesTheTemporaryFilesOfKilledServersOnly() throws Exception {
    install();
    environment.put("TMPDIR", project.toString());
    Process server = builder("serve").start();
    try {
      write(temporaryFolderOf(server).resolve("native.so"), "");
      assertThat(start("demo").out()).contains("demo");
      assertThat(files("native.so")).hasSize(1);
    } finally {
      server.destroyForcibly().waitFor();
    }

    assertThat(start("serve").out()).contains("serve");
    assertThat(files("native.so")).isEmpty();
  }

  @Test
  void aCopyAwayFromItsFolderSaysToLinkInstead() throws Exception {
    Files.delete(install().resolve("tachline.jar"));

    Run run = start();

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("no ", "tachline.jar", "link to it");
  }

  private Path install() throws IOException {
    Path home = folder.resolve("my programs");
    write(home.resolve("bin/tachline"), Files.readString(launcher));
    write(home.resolve("tachline.jar"), "");
    launcher = Files.createSymbolicLink(folder.resolve("link"), home.resolve("bin/tachline"));
    return home;
  }

  private static Path temporaryFolderOf(Process server) {
    String option = "-Djava.io.tmpdir=";
    Stream<String> words = server.inputReader().lines();
    return Path.of(
        words.filter(word -> word.startsWith(option)).findFirst().get().substring(option.length()));
  }

  private void assertRefused(String reason) throws Exception {
    Run run = start();
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains(reason, "Install a JDK 17").hasLineCount(1);
  }

  private void assertBuildsSoFar(int count) throws Exception {
    assertThat(start().out()).contains("-jar");
    assertThat(builds()).hasSize(count);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(project.resolve("builds.txt"));
  }

  private List<Path> files(String name) throws IOException {
    try (Stream<Path> files = Files.walk(project)) {
      return files.filter(file -> file.endsWith(name)).toList();
    }
  }

  private Path jdk(String version) throws IOException {
    Path home = folder.resolve("jdk " + version);
    write(home.resolve("bin/java"), "#!/bin/sh\n" + JAVA.replace("VERSION", version));
    write(home.resolve("bin/javac"), "");
    return home;
  }

  private Run start(String... args) throws IOException {
    Path out = Files.createTempFile(folder, "out", "");
    Path err = Files.createTempFile(folder, "err", "");
    Process process =
        builder(args)
            .redirectInput(folder.resolve("input").toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    return new Run(process, out, err);
  }

  private ProcessBuilder builder(String... args) {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
