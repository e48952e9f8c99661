package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The harness finds bugs that were planted for it. */
@Tag("slow")
class HarnessTest {
  @TempDir Path folder;

  @Test
  void aThrowThatIsNoRefusalIsFoundAndItsInputKept() {
    assertThatThrownBy(() -> fuzz(Planted.crash(), SeededRun.HANG))
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    assertThat(folder.resolve("failing-input")).binaryContent().hasSizeLessThan(40);
  }

  @Test
  void memoryThatFollowsAClaimedLengthIsFound() {
    assertThatThrownBy(() -> fuzz(Planted.believedLength(), SeededRun.HANG))
        .hasMessageContaining("bytes allocated to parse");
  }

  @Test
  void aHangIsFound() {
    assertThatThrownBy(() -> fuzz(Planted.hang(), Duration.ofMillis(500)))
        .hasMessageContaining("It hangs.");
  }

  @Test
  void jazzerFindsWhatChanceWouldNot() throws Exception {
    Target target = Planted.rareCrash();
    fuzz(target, SeededRun.HANG);

    assertThatThrownBy(() -> GuidedRun.run(Planted.NAME, target, 1, "-runs=200000", folder))
        .hasMessageContaining("IllegalStateException: planted");
  }

  private void fuzz(Target target, Duration hang) throws Exception {
    new SeededRun(target, folder).run(1, 5000, Duration.ZERO, hang);
  }
}
