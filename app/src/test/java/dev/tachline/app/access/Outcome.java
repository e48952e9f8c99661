package dev.tachline.app.access;

import dev.tachline.app.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of a command in this JVM. */
public record Outcome(int exitCode, String out, String err) {
  public static Outcome of(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] args = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    return new Outcome(
        Main.run(args, new PrintWriter(out), new PrintWriter(err)), out.toString(), err.toString());
  }
}
