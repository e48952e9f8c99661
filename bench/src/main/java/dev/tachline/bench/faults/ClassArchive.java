package dev.tachline.bench.faults;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A class-data archive of what the first start loaded, which makes every restart cheaper. */
final class ClassArchive {
  private static final String LIST = "classes.list";

  private final Rig rig;
  private final Path file;
  private final boolean given;

  /** Until its own is made, the JDK's stands in. */
  ClassArchive(Rig rig, @Nullable Path existing) throws IOException {
    this.rig = rig;
    this.file = rig.folder("archive").resolve("classes.jsa");
    this.given = existing != null;
    Path jdk = Path.of(System.getProperty("java.home"), "lib", "server", "classes.jsa");
    Files.createSymbolicLink(file, requireNonNullElse(existing, jdk).toAbsolutePath());
  }

  Jvm jvm() {
    return Jvm.THRIFTY.with(
        "-Xmx512m",
        "-XX:-UsePerfData",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote",
        "-XX:SharedArchiveFile=" + file,
        "-XX:DumpLoadedClassList=" + LIST);
  }

  /** Returns at once. */
  void make(List<Node> nodes) throws IOException {
    if (given) {
      return;
    }
    Set<String> classes = new TreeSet<>();
    for (Node node : nodes) {
      List<String> lines = Files.readAllLines(node.child().folder().resolve(LIST));
      // The last line may be half written. Lambdas' lines would make the dump much slower.
      lines.subList(0, lines.size() - 1).stream()
          .filter(line -> !line.startsWith("@") && !line.startsWith("#"))
          .forEach(line -> classes.add(line.split(" ", -1)[0]));
    }
    Path list = Files.write(file.resolveSibling(LIST), classes);
    Path draft = file.resolveSibling("draft.jsa");
    Jvm dumping =
        Jvm.THRIFTY.with(
            "-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + draft);
    var unused =
        rig.tachline("archive", dumping)
            .process()
            .onExit()
            .thenAccept(
                dump -> {
                  if (dump.exitValue() != 0 || !draft.toFile().renameTo(file.toFile())) {
                    Output.progress("No class-data archive was made, so restarts are slower.");
                  }
                });
  }
}
