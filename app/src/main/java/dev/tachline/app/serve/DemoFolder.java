package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Keeps simulated and real data apart, by a mark in the demo's folder. */
final class DemoFolder {
  private static final String MARK = "tachline.demo";

  private DemoFolder() {}

  /**
   * Removes what an earlier demo stored, and nothing else.
   *
   * @throws CommandFailure if the folder holds a real server's data
   */
  static void claim(DataFolder folder) {
    Path mark = folder.path().resolve(MARK);
    List<Path> stored = stored(folder);
    if (!stored.isEmpty() && !Files.exists(mark)) {
      throw refusal(folder.path(), "holds real data, and the demo's is simulated.");
    }
    try {
      Files.writeString(mark, "The data here is simulated. Each tachline demo replaces it.\n");
      for (Path each : stored) {
        remove(each);
      }
    } catch (IOException e) {
      throw refusal(folder.path(), "could not be emptied: " + e.getMessage() + ".");
    }
  }

  /** For a real server, whose data the next demo would remove. */
  static void requireOther(Path folder) {
    if (Files.exists(folder.resolve(MARK))) {
      throw refusal(folder, "is the demo's, and holds simulated data.");
    }
  }

  private static List<Path> stored(DataFolder folder) {
    return Stream.of(
            folder.broker(),
            folder.registry(),
            folder.streams(),
            folder.log(),
            folder.database(),
            Path.of(folder.database() + ".wal"),
            Path.of(folder.database() + ".tmp"))
        .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  /** A link is removed, and never followed. */
  private static void remove(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  private static CommandFailure refusal(Path folder, String problem) {
    return new CommandFailure(
        FAILED, "The data folder " + folder + " " + problem + " Pass another --data-dir.");
  }
}
