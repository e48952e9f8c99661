package dev.tachline.app.peers;

import static dev.tachline.app.TachlineProcess.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Someone else's program, with its output in files. Closing it kills it. */
final class PeerProcess implements AutoCloseable {
  private final Process process;
  private final Path scratch;

  private PeerProcess(Process process, Path scratch) {
    this.process = process;
    this.scratch = scratch;
  }

  static PeerProcess start(Path workFolder, Path program, String... args) throws IOException {
    Path scratch = Files.createTempDirectory(workFolder, "peer");
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workFolder.toFile())
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile());
    // Peers talk only to 127.0.0.1, which a proxy of the user's would not reach.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
    return new PeerProcess(builder.start(), scratch);
  }

  /** Runs a program to a successful end, and returns its standard output. */
  static String run(Path workFolder, Path program, String... args)
      throws IOException, InterruptedException {
    try (PeerProcess peer = start(workFolder, program, args)) {
      assertThat(peer.awaitExit()).as("the exit code, having said: %s", peer.said()).isZero();
      return peer.out();
    }
  }

  /** Waits for text on either stream, which shows that this very process is the one that is up. */
  PeerProcess awaitOutput(String text) {
    try {
      await()
          .atMost(PATIENCE)
          .failFast(() -> assertThat(process.isAlive()).as("alive, saying: %s", said()).isTrue())
          .untilAsserted(() -> assertThat(said()).contains(text));
      return this;
    } catch (RuntimeException | AssertionError e) {
      close();
      throw e;
    }
  }

  int awaitExit() throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(ended).as("ended, having said: %s", said()).isTrue();
    return process.exitValue();
  }

  String out() throws IOException {
    return new String(Files.readAllBytes(scratch.resolve("out")), UTF_8);
  }

  /** Standard output, then standard error. */
  String said() throws IOException {
    return out() + new String(Files.readAllBytes(scratch.resolve("err")), UTF_8);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
