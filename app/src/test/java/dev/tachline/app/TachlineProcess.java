package dev.tachline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged jar in a JVM of its own. Closing it kills it. */
public final class TachlineProcess implements AutoCloseable {
  public static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Pattern READY = Pattern.compile("ready at (http://\\S+)\\R");

  private final Process process;
  private final Path out;
  private final Path err;

  private TachlineProcess(Process process, Path out, Path err) {
    this.process = process;
    this.out = out;
    this.err = err;
  }

  /** Starts a command, with {@code folder} as its working and temporary folder. */
  public static TachlineProcess start(Path folder, String... args) throws IOException {
    Path jar = Path.of(System.getProperty("tachline.jar"));
    // Only a test that starts a server is sure to have the patience for another.
    List<String> program =
        new ArrayList<>(ClassArchive.options(jar, List.of(args).contains("serve")));
    program.addAll(List.of("-jar", jar.toString()));
    return java(folder, Map.of(), program, args);
  }

  /** Starts any Java program, with more environment variables. */
  public static TachlineProcess java(
      Path folder, Map<String, String> environment, List<String> program, String... args)
      throws IOException {
    Path scratch = Files.createTempDirectory(folder, "process");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:MetaspaceSize=256m"));
    command.add("-Djava.io.tmpdir=" + scratch);
    command.addAll(program);
    command.addAll(List.of(args));
    Path out = scratch.resolve("out");
    Path err = scratch.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    // The JVM would announce these on standard error.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return new TachlineProcess(builder.start(), out, err);
  }

  /** Calls the address that this very process announces, so no other server can be answering. */
  public HttpCalls awaitReady() throws IOException {
    Matcher ready = awaitOnStderr(READY);
    return new HttpCalls(ready.group(1));
  }

  public void awaitOnStderr(String text) throws IOException {
    awaitOnStderr(Pattern.compile(Pattern.quote(text)));
  }

  private Matcher awaitOnStderr(Pattern pattern) throws IOException {
    Duration poll = Duration.ofMillis(20);
    await()
        .atMost(PATIENCE)
        .pollInterval(poll)
        .failFast(() -> assertThat(process.isAlive()).as("alive, having said: %s", err()).isTrue())
        .untilAsserted(() -> assertThat(err()).containsPattern(pattern));
    Matcher found = pattern.matcher(err());
    assertThat(found.find()).isTrue();
    return found;
  }

  public int awaitExit() throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(ended).as("ended, having said: %s", err()).isTrue();
    return process.exitValue();
  }

  /** Sends SIGTERM, and returns the exit code. */
  public int terminate() throws IOException, InterruptedException {
    process.destroy();
    return awaitExit();
  }

  public String out() throws IOException {
    return Files.readString(out);
  }

  public String err() throws IOException {
    return Files.readString(err);
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
