package dev.tachline.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** Backs a data folder up and restores it, as docs/backup.md does. */
public final class Backups {
  private Backups() {}

  /** Returns the archive. The folder is removed, so that nothing can lean on it. */
  public static Path take(Path dataDir) throws IOException, InterruptedException {
    Path archive = dataDir.resolveSibling("tachline-backup.tar.gz");
    run("tar", "-czf", archive.toString(), "-C", dataDir.toString(), ".");
    Utils.delete(dataDir.toFile());
    return archive;
  }

  public static Path restore(Path archive, Path dataDir) throws IOException, InterruptedException {
    run("tar", "-xzf", archive.toString(), "-C", Files.createDirectory(dataDir).toString());
    return dataDir;
  }

  /** Runs a program to a successful end, and returns what it said. */
  public static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }
}
