package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds what {@code .ci/install-peers} installed. A missing peer fails the test. */
final class Peers {
  private Peers() {}

  /** Such as {@code llama-server}, {@code promtool} or {@code prometheus-alertmanager}. */
  static Path program(String name) {
    return Stream.of("conda/bin", "debian/usr/bin", "tools/bin")
        .map(bin -> folder().resolve(bin).resolve(name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> missing(name));
  }

  /** Returns at once. Its Confluent-compatible API is at {@code /apis/ccompat/v6}. */
  static PeerProcess startApicurio(Path workFolder, int port) throws IOException {
    return PeerProcess.start(
        workFolder,
        Path.of(System.getProperty("java.home"), "bin", "java"),
        "-Xmx512m",
        "-XX:TieredStopAtLevel=1",
        "-Dquarkus.http.host=127.0.0.1",
        "-Dquarkus.http.port=" + port,
        "-jar",
        apicurioJar().toString());
  }

  private static Path apicurioJar() {
    Path jar = folder().resolve("apicurio/registry.jar");
    if (!Files.isRegularFile(jar)) {
      throw missing("Apicurio");
    }
    return jar;
  }

  /** A file of the repository, by its path from the root. */
  static Path source(String path) {
    Path file = Path.of(System.getProperty("tachline.root")).resolve(path);
    assertThat(file).isRegularFile();
    return file.toAbsolutePath();
  }

  /** Runs a script to a successful end, and returns its standard output. */
  static String python(Path workFolder, Path script, String... args)
      throws IOException, InterruptedException {
    // Isolated from the user's own packages, and leaving no bytecode in the checkout.
    List<String> all = new ArrayList<>(List.of("-I", "-B", script.toString()));
    all.addAll(List.of(args));
    return PeerProcess.run(workFolder, program("python"), all.toArray(String[]::new));
  }

  private static Path folder() {
    String chosen = System.getenv().getOrDefault("TACHLINE_PEERS", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return chosen.isEmpty() ? Path.of(home, ".cache/tachline/peers") : Path.of(chosen);
  }

  private static AssertionError missing(String name) {
    return new AssertionError(name + " is not in " + folder() + ". Run .ci/install-peers.");
  }
}
