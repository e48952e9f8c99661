package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.FAST_MILLIS;
import static dev.tachline.app.alerts.Requests.SLOW_MILLIS;
import static dev.tachline.app.alerts.Requests.on;
import static dev.tachline.app.alerts.Rig.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Attribution;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BurnRateTest {
  private static final Attribution ACME = on("a", "acme");

  private Rig rig = new Rig();

  @Test
  void anOutagePagesOnceTwoPercentOfTheMonthsBudgetIsSpentAndResolvesAfterIt() {
    rig.withoutJournal().beatingEvery(3).run(3600, this::good);
    rig.restart(true);
    // 14.4 times 1% of an hour is 518 seconds, and the window is kept to the minute.
    rig.run(500, this::bad);
    assertThat(rig.alerts).isEmpty();
    rig.run(30, this::bad);

    Alert alert = rig.alerts.get(0);
    assertThat(alert.severity()).isEqualTo(Alert.Severity.PAGE);
    assertThat(alert.subject()).isEqualTo(new Subject("default", "llama", null, null));
    assertThat(alert.facts().numbers())
        .containsEntry("short_burn_rate", 100.0)
        .containsEntry("factor", 14.4);

    rig.restart(false);
    // The second row holds it until the outage has mostly left its 30 minutes.
    rig.run(1900, this::good);
    assertThat(rig.news()).containsExactly("firing burn_rate", "resolved burn_rate");
  }

  /** Ten bad requests of twenty, and 14.4% of all so far, at the next review 5 s apart. */
  @ParameterizedTest
  @CsvSource({"0, 25", "30, 15", "300, 60"})
  void aTotalOutageOnAYoungPipelinePagesAtOneRequestASecond(int healthySeconds, int withinSeconds) {
    rig.run(healthySeconds, this::good);
    rig.run(withinSeconds, this::bad);

    assertThat(rig.alerts).extracting(Alert::severity).containsExactly(Alert.Severity.PAGE);
  }

  @Test
  void aFewBadRequestsOutOfFewPageNobody() {
    rig.finish(2, ACME, FAST_MILLIS);
    rig.finish(1, ACME, SLOW_MILLIS);
    rig.run(60);
    rig.finish(20, ACME, FAST_MILLIS);
    rig.finish(5, ACME, SLOW_MILLIS);
    rig.run(60);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void twoThousandTenantsHitAreOnePageThatListsTheWorst() {
    IntStream.range(0, 2000)
        .forEach(i -> rig.finish(i == 7 ? 3 : 1, on("a", "t" + i), SLOW_MILLIS));
    rig.run(10);
    assertThat(rig.news()).containsExactly("firing burn_rate");
    Facts facts = rig.alerts.get(0).facts();
    assertThat(facts.tenantsHit()).isEqualTo(2000);
    assertThat(facts.tenants().entrySet()).hasSize(500).first().isEqualTo(Map.entry("t7", 3L));
    assertThat(facts.cause()).as("there is no baseline").isNull();
  }

  @Test
  void aTenantThatOptedInHasItsOwnAlertThoughTheModelIsWell() {
    rig = Configured.rig("alerts: {burn: {tenants: ['ac*']}}");
    rig.run(
        30,
        () -> {
          bad();
          rig.finish(1, on("a", "globex"), SLOW_MILLIS);
          rig.finish(50, on("a", "initech"), FAST_MILLIS);
        });
    assertThat(rig.alerts).extracting(alert -> alert.subject().tenant()).containsExactly("acme");
  }

  @Test
  void aSlowBurnOnAYoungPipelineWaitsUntilItsShareOfTheBudgetIsSpent() {
    rig.withoutJournal().beatingEvery(3);
    Runnable tenPercent =
        () -> rig.finish(1, ACME, rig.now() / SECOND % 10 == 0 ? SLOW_MILLIS : FAST_MILLIS);
    // Ten times too fast spends in 3.6 hours what six times does in six.
    rig.run(12_900, tenPercent);
    assertThat(rig.alerts).isEmpty();
    rig.run(120, tenPercent);
    assertThat(rig.alerts)
        .extracting(alert -> alert.facts().numbers().get("factor"))
        .containsExactly(6.0);
  }

  @Test
  void aSmoulderIsATicket() {
    good();
    rig.run(1);
    rig.skip(Duration.ofHours(23));
    rig.run(
        600, () -> rig.finish(1, ACME, rig.now() / SECOND % 25 == 0 ? SLOW_MILLIS : FAST_MILLIS));
    assertThat(rig.alerts).extracting(Alert::severity).containsExactly(Alert.Severity.TICKET);
  }

  @Test
  void aBurnThatHoversAtTheThresholdDoesNotFlap() {
    Random random = new Random(3);
    rig.withoutJournal();
    rig.run(
        3000,
        () ->
            IntStream.range(0, 3)
                .forEach(
                    i ->
                        rig.finish(
                            1, ACME, random.nextDouble() < 0.15 ? SLOW_MILLIS : FAST_MILLIS)));
    assertThat(rig.news()).containsExactly("firing burn_rate");
  }

  @Test
  void aBackfillOfTheLastHourPagesNobodyThoughItTakesAMinuteToSend() {
    AtomicLong past = new AtomicLong(rig.now() - 3600 * SECOND);
    rig.run(
        59,
        () -> {
          good();
          rig.finish(50, ACME, SLOW_MILLIS, past.addAndGet(60 * SECOND));
        });
    rig.run(60, this::good);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aSenderWithAWrongClockStillBurns() {
    rig.run(60, () -> rig.finish(4, ACME, SLOW_MILLIS, rig.now() - 600 * SECOND));
    assertThat(rig.news()).containsExactly("firing burn_rate");
  }

  @Test
  void aCatchUpIsSilentAboutAnOutageThatEndedHalfAMinuteAgo() {
    rig.fallBehind(600);
    rig.run(570, this::bad);
    rig.run(600, this::good);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aCatchUpCountsTheBacklogOfAnOutageThatIsStillGoingOn() {
    rig.withoutJournal().run(3000, this::good);
    rig.fallBehind(600);
    rig.run(580, this::bad);
    assertThat(rig.alerts).isEmpty();
    rig.run(20, this::bad);
    assertThat(rig.news()).containsExactly("firing burn_rate");
  }

  @Test
  void aBacklogThatIsReadBeforeTheClockMovesKeepsItsOwnTime() {
    for (int second = 0; second < 200; second++) {
      bad();
      rig.skip(Duration.ofSeconds(1));
    }
    rig.skip(Duration.ofSeconds(30));
    rig.run(60, this::good);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void turningTheRuleOffResolvesWhatItFired() {
    rig.run(30, this::bad);
    rig.restartWith(Configured.from("alerts: {burn: {enabled: false}}").alerts().rules());
    rig.run(70, this::bad);
    assertThat(rig.news()).containsExactly("firing burn_rate", "resolved burn_rate");
  }

  @Test
  void aFloodOfModelNamesIsReportedAndDoesNotHideARealBurn() {
    rig.withoutJournal().run(10, this::bad);
    IntStream.range(0, 6000)
        .forEach(i -> rig.finish(1, Attribution.of("m" + i, "acme"), FAST_MILLIS));
    rig.run(15, this::bad);
    assertThat(rig.overflows).isPositive();
    assertThat(rig.news()).containsExactly("firing burn_rate");
  }

  private void good() {
    rig.finish(1, ACME, FAST_MILLIS);
  }

  private void bad() {
    rig.finish(1, ACME, SLOW_MILLIS);
  }
}
