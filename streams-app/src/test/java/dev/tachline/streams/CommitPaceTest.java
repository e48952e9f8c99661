package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class CommitPaceTest {
  private static final long NOW = 1_800_000_000_000L;

  private final CommitPace pace = new CommitPace(Map.of());

  @Test
  void earlyCommitsPauseOnlyWhileOldRecordsCome() {
    pace.read(NOW - 60_000, NOW);

    assertThat(pace.wantsCommit(NOW + 100)).isFalse();
    assertThat(pace.wantsCommit(NOW + 250)).isTrue();
  }

  @Test
  void aRecordThatWaitedForASlowCommitDoesNotKeepThePaceSlow() {
    pace.read(NOW - 2 * CommitPace.BACKLOG_MILLIS, NOW);

    assertThat(pace.wantsCommit(NOW)).isTrue();
  }

  @Test
  void anIntervalThatTheUserSetIsTheOnlyOne() {
    assertThat(pace.isFixed()).isFalse();
    assertThat(new CommitPace(Map.of("commit.interval.ms", "5000")).isFixed()).isTrue();
  }
}
