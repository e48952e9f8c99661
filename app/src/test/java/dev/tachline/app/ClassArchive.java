package dev.tachline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A class-data archive of a server, which takes about a third off each start. Making it costs two
 * starts, so only a build with many asks for it, by naming a folder in {@code tachline.archives}.
 */
final class ClassArchive {
  private static final String QUIET = "-Xlog:cds*=off";
  private static final String EVENT =
      "{\"type\":\"request\",\"request_id\":\"r\",\"time\":1772445600,\"model\":\"archived\"}";

  private ClassArchive() {}

  /** The JVM's options for running this jar: none while another test is making the archive. */
  static List<String> options(Path jar, boolean mayMake) throws IOException {
    String archives = System.getProperty("tachline.archives");
    if (archives == null) {
      return List.of();
    }
    Path folder = Files.createDirectories(Path.of(archives)).resolve("built-" + builtMillis(jar));
    Path archive = folder.resolve("classes.jsa");
    // Of all the JVMs that run tests, only one can create the folder.
    if (mayMake && folder.toFile().mkdir()) {
      make(jar, archive);
    }
    return Files.exists(archive) ? List.of(QUIET, "-XX:SharedArchiveFile=" + archive) : List.of();
  }

  private static void make(Path jar, Path archive) throws IOException {
    Path draft = archive.resolveSibling("classes.new");
    List<String> program =
        List.of(QUIET, "-XX:ArchiveClassesAtExit=" + draft, "-jar", jar.toString());
    try (TachlineProcess server =
        TachlineProcess.java(
            archive.getParent(), Map.of(), program, "serve", "--port=0", "--kafka-port=0")) {
      HttpCalls http = server.awaitReady();
      http.post("/v1/events", EVENT);
      await()
          .atMost(TachlineProcess.PATIENCE)
          .until(() -> http.get("/api/v1/summary").body().contains("archived"));
      assertThat(server.terminate()).as(server.err()).isZero();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped making " + archive);
    }
    // Some JVMs write none.
    if (Files.exists(draft)) {
      Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** An archive fits only the jars that it was made from. */
  private static long builtMillis(Path jar) throws IOException {
    try (Stream<Path> libraries = Files.list(jar.resolveSibling("lib"))) {
      return Stream.concat(Stream.of(jar), libraries)
          .mapToLong(file -> file.toFile().lastModified())
          .max()
          .orElseThrow();
    }
  }
}
