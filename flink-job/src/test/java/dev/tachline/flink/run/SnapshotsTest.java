package dev.tachline.flink.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsTest {
  private static final String JOB = "0123456789abcdef0123456789abcdef";

  @TempDir Path dir;

  @Test
  void theNewestCompleteSnapshotComesFirst() throws IOException {
    Path ninth = complete("run-9/" + JOB + "/chk-9");
    Path tenth = complete("run-9/" + JOB + "/chk-10");
    Path savepoint = complete("run-9/savepoint-012345-abc");
    Path next = complete("run-10/" + JOB + "/chk-12");
    Files.createDirectories(dir.resolve("run-10/" + JOB + "/chk-13"));
    Path neverRan = Files.createDirectories(dir.resolve("run-11"));

    Snapshots snapshots = new Snapshots(dir);

    assertThat(snapshots.earlier()).containsExactly(next, savepoint, tenth, ninth);
    assertThat(snapshots.run()).hasFileName("run-12");
    assertThat(neverRan).doesNotExist();
  }

  @Test
  void earlierRunsStayUntilThisOneHasCheckpointsToFallBackOn() throws IOException {
    Path earlier = complete("run-1/" + JOB + "/chk-1");
    Snapshots snapshots = new Snapshots(dir);
    complete("run-2/" + JOB + "/chk-2");
    complete("run-2/" + JOB + "/chk-3");
    assertThat(snapshots.dropEarlier()).isFalse();
    assertThat(earlier).exists();

    complete("run-2/" + JOB + "/chk-4");

    assertThat(snapshots.dropEarlier()).isTrue();
    assertThat(dir.resolve("run-1")).doesNotExist();
  }

  private Path complete(String snapshot) throws IOException {
    Path folder = Files.createDirectories(dir.resolve(snapshot));
    Files.createFile(folder.resolve("_metadata"));
    return folder;
  }
}
