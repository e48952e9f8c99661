package dev.tachline.flink.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.flink.plan.Receipt;
import dev.tachline.flink.plan.RefusedException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContinuityTest {
  private static final Receipt FIFTH = receipt(5, 1);
  private static final Receipt SIXTH = receipt(6, 1);

  @Test
  void aJobMayBeginWhereTheOutputEnds() {
    outputEndingWith(null).require(null, false);
    outputEndingWith(FIFTH).require(Receipt.decode(FIFTH.encode()), true);
    outputEndingWith(FIFTH).require(FIFTH, false);
  }

  @Test
  void waitsForTheRestoredTransactionToShow() {
    Iterator<Receipt> shown = List.of(FIFTH, SIXTH).iterator();

    new Continuity("p", shown::next, Duration.ofMinutes(1)).require(SIXTH, true);

    assertThat(shown).isExhausted();
  }

  @Test
  void aFreshStartOnOutputIsRefused() {
    assertRefused(FIFTH, null, false, "would bill every request again");
  }

  @Test
  void aTakeOverIsRefusedIfTheOtherJobWentOn() {
    assertRefused(SIXTH, FIFTH, false, "stop that job");
  }

  @Test
  void stateOlderThanTheOutputIsRefused() {
    assertRefused(SIXTH, FIFTH, true, "would bill those requests again");
  }

  @Test
  void aSecondJobFromTheSameSavepointIsRefused() {
    assertRefused(receipt(6, 2), SIXTH, true, "would bill those requests again");
  }

  @Test
  void stateWhoseTransactionWasLostIsRefused() {
    assertRefused(FIFTH, SIXTH, true, "Restore an earlier checkpoint");
    assertRefused(null, SIXTH, true, "belongs to other topics");
  }

  private static void assertRefused(Receipt committed, Receipt own, boolean restored, String why) {
    assertThatThrownBy(() -> outputEndingWith(committed).require(own, restored))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(why);
  }

  private static Continuity outputEndingWith(Receipt receipt) {
    return new Continuity("p", () -> receipt, Duration.ZERO);
  }

  private static Receipt receipt(long sequence, long writer) {
    return new Receipt(sequence, writer, 1000, List.of(10 * sequence, 0L));
  }
}
