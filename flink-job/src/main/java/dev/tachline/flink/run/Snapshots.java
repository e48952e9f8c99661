package dev.tachline.flink.run;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.util.FileUtils;

/**
 * The checkpoints and savepoints of local runs. Each run has a numbered folder, and its checkpoints
 * refer to no file of the run before, so whole folders can go, with whatever a kill left in them.
 */
final class Snapshots {
  /** The newest checkpoint is of no use if Kafka aborted its transaction, so more are kept. */
  static final int RETAINED = 3;

  private static final String RUN = "run-";
  private static final String CHECKPOINT = "chk-";

  private final List<Path> earlierRuns;
  private final Path run;

  /** Makes the folder of a new run. */
  Snapshots(Path folder) throws IOException {
    earlierRuns = numbered(folder, RUN);
    long last = earlierRuns.isEmpty() ? 0 : number(earlierRuns.get(0));
    for (Path earlier : earlierRuns) {
      if (completeIn(earlier).isEmpty()) {
        FileUtils.deleteDirectory(earlier.toFile());
      }
    }
    run = Files.createDirectories(folder.resolve(RUN + (last + 1)));
  }

  /** Flink takes a path as it is written, with no percent escapes. */
  static String url(Path folder) {
    return org.apache.flink.core.fs.Path.fromLocalFile(folder.toFile()).toString();
  }

  /** Where this run writes. */
  Path run() {
    return run;
  }

  /** What earlier runs left to resume from, the newest first. */
  List<Path> earlier() {
    return earlierRuns.stream().flatMap(earlier -> completeIn(earlier).stream()).toList();
  }

  boolean hasOwn() {
    return !completeIn(run).isEmpty();
  }

  /** Deletes the earlier runs once this one has enough checkpoints, and says whether it has. */
  boolean dropEarlier() throws IOException {
    if (completeIn(run).size() < RETAINED) {
      return false;
    }
    for (Path earlier : earlierRuns) {
      FileUtils.deleteDirectory(earlier.toFile());
    }
    return true;
  }

  /** A savepoint ends its run, so it comes first. Flink writes {@code _metadata} last, at once. */
  private static List<Path> completeIn(Path run) {
    List<Path> found = new ArrayList<>(children(run, "savepoint-.*"));
    children(run, "\\p{XDigit}{32}").forEach(job -> found.addAll(numbered(job, CHECKPOINT)));
    found.removeIf(snapshot -> !Files.isRegularFile(snapshot.resolve("_metadata")));
    return found;
  }

  private static List<Path> numbered(Path folder, String prefix) {
    return children(folder, prefix + "\\d{1,18}").stream()
        .sorted(Comparator.comparingLong(Snapshots::number).reversed())
        .toList();
  }

  private static long number(Path numbered) {
    return Long.parseLong(numbered.getFileName().toString().replaceFirst(".*-", ""));
  }

  private static List<Path> children(Path folder, String namePattern) {
    File[] found = folder.toFile().listFiles((parent, name) -> name.matches(namePattern));
    return found == null ? List.of() : Arrays.stream(found).map(File::toPath).toList();
  }
}
