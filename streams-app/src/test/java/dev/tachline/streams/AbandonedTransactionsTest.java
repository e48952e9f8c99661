package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class AbandonedTransactionsTest {
  private static final String HERE = "app-" + new UUID(1, 1);
  private static final String GONE = "app-" + new UUID(2, 2);
  private static final List<String> OPEN =
      List.of(HERE + "-1", HERE + "-2", GONE + "-1", "app-of-another-team-1");

  @Test
  void onlyOurOwnThreadsThatAreNoMembersHaveAbandonedAnything() {
    assertThat(AbandonedTransactions.among(OPEN, List.of(HERE + "-StreamThread-1-consumer"), "app"))
        .containsExactly(HERE + "-2", GONE + "-1");
  }

  @Test
  void nothingIsAbortedWhenAMemberCannotBeToldFromItsName() {
    assertThat(AbandonedTransactions.among(OPEN, List.of("mine-StreamThread-1-consumer"), "app"))
        .isEmpty();
  }
}
