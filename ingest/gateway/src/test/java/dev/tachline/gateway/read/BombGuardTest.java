package dev.tachline.gateway.read;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class BombGuardTest {
  private final BombGuard guard = new BombGuard();

  @Test
  void validEventsMayPackAsTightlyAsOneLayerAllows() throws Exception {
    for (long gigabytes = 1; gigabytes <= 100; gigabytes++) {
      guard.packed(1_000_000);
      guard.unpacked(gigabytes * 1_030_000_000);
      guard.accepted();
    }
  }

  @Test
  void tightlyPackedDataWithNoEventIsGivenUp() throws Exception {
    guard.packed(3_000_000);
    guard.unpacked(2_500_000_000L);

    assertThatThrownBy(() -> guard.unpacked(3_000_000_000L))
        .hasMessageContainingAll("gzip bomb", "1000 times", "no valid event");
  }

  @Test
  void badLinesAreCountedFromTheLastValidEvent() throws Exception {
    guard.packed(100_000);
    guard.unpacked(30_000_000);
    for (int event = 0; event < 3; event++) {
      guard.accepted();
      for (int line = 0; line < 99_999; line++) {
        guard.rejected();
      }
    }

    assertThatThrownBy(guard::rejected).hasMessageContaining("100,000 bad lines in a row");
  }

  @Test
  void anOrdinaryFileMayBeAllBadLines() throws Exception {
    guard.packed(100_000_000);
    guard.unpacked(3_000_000_000L);
    for (int line = 0; line < 1_000_000; line++) {
      guard.rejected();
    }
  }
}
