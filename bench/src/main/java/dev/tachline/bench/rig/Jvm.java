package dev.tachline.bench.rig;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** How a child JVM is started. It shares this process's class path. */
public record Jvm(List<String> options) {
  /** What the launcher gives a server. */
  public static final Jvm AS_SHIPPED =
      new Jvm(List.of("-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8"));

  /** Cheap to start, for a part whose speed is not being measured. */
  public static final Jvm THRIFTY =
      AS_SHIPPED.with("-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

  public Jvm with(String... more) {
    return new Jvm(Stream.concat(options.stream(), Stream.of(more)).toList());
  }

  List<String> command(Path temporary, Class<?> main, String... args) {
    return Stream.of(
            Stream.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            options.stream(),
            Stream.of("-Djava.io.tmpdir=" + temporary),
            Stream.of("-cp", System.getProperty("java.class.path"), main.getName()),
            Stream.of(args))
        .flatMap(words -> words)
        .toList();
  }
}
