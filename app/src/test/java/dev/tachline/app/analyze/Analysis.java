package dev.tachline.app.analyze;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** One run of {@code tachline analyze} in this JVM. */
record Analysis(int exitCode, String out, String err) {
  static final ObjectMapper JSON = new ObjectMapper();

  static Analysis of(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] args =
        Stream.concat(Stream.of("analyze"), Arrays.stream(arguments).map(String::valueOf))
            .toArray(String[]::new);
    int exitCode = Main.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Analysis(exitCode, out.toString(), err.toString());
  }

  JsonNode json() throws IOException {
    return JSON.readTree(out);
  }
}
