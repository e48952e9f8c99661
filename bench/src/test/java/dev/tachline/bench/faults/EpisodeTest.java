package dev.tachline.bench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EpisodeTest {
  private static final List<Kind> ALL = List.of(Kind.values());

  @Test
  void aSeedAlwaysGivesTheSameSchedule() {
    assertThat(Episode.schedule(7, 50, ALL))
        .isEqualTo(Episode.schedule(7, 50, ALL))
        .isNotEqualTo(Episode.schedule(8, 50, ALL));
  }

  @Test
  void everyKindComesBeforeAnyComesAgain() {
    List<Kind> dealt =
        Episode.schedule(1, 50, ALL).stream().flatMap(each -> each.kinds().stream()).toList();

    assertThat(dealt).hasSize(50);
    assertThat(dealt.subList(0, ALL.size())).containsExactlyInAnyOrderElementsOf(ALL);
  }

  @Test
  void someFaultsOverlapAndSomeStrikeDuringARecovery() {
    assertThat(Episode.schedule(1, 50, ALL))
        .anyMatch(Episode::overlap)
        .anyMatch(each -> each.second() != null && !each.overlap())
        .anyMatch(each -> each.second() == null);
  }
}
