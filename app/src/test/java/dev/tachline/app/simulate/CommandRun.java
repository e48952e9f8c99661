package dev.tachline.app.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;

/** One run of a command in this JVM. */
public record CommandRun(int exitCode, String out, String err) {
  public static CommandRun of(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exitCode =
        Main.run(
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new),
            new PrintWriter(out),
            new PrintWriter(err));
    return new CommandRun(exitCode, out.toString(), err.toString());
  }

  public static Path example(String name) {
    return Path.of(System.getProperty("tachline.root"), "examples", "scenarios", name);
  }

  public JsonNode json() throws IOException {
    assertThat(exitCode).as(err).isZero();
    return new ObjectMapper().readTree(out);
  }
}
