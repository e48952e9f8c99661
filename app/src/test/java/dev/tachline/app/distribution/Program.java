package dev.tachline.app.distribution;

import static dev.tachline.app.TachlineProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Any command, with both of its outputs in one file. Closing it kills it. */
record Program(Process process, Path log) implements AutoCloseable {
  static Program start(Path folder, String... command) throws IOException {
    Path log = Files.createTempFile(folder, "output", "");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPT(ION)?S"));
    return new Program(builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
  }

  /** The output of a command that must succeed. */
  static String run(Path folder, String... command) throws Exception {
    try (Program program = start(folder, command)) {
      return program.awaitSuccess();
    }
  }

  String awaitSuccess() throws Exception {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as(output()).isTrue();
    assertThat(process.exitValue()).as(output()).isZero();
    return output();
  }

  String output() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
