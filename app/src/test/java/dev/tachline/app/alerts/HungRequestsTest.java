package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.FAST_MILLIS;
import static dev.tachline.app.alerts.Requests.on;
import static dev.tachline.app.alerts.Rig.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Attribution;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HungRequestsTest {
  private static final Attribution A = on("a", "acme");

  private final Rig rig = new Rig();
  private final Map<String, Long> running = new LinkedHashMap<>();

  @Test
  void aNodeThatStopsIsOneAlertWhileItsRequestsHangAndResolvesWhenTheyEnd() {
    List<String> ids = new ArrayList<>(rig.open(4, A, rig.now()));
    ids.forEach(id -> rig.send(Requests.tokens(id, 0, 1, rig.now())));
    List<String> waiting = rig.open(2, on("a", "globex"), rig.now());
    rig.run(20, () -> rig.finish(5, on("b", "initech"), FAST_MILLIS));

    assertThat(rig.news()).containsExactly("firing hung_requests");
    Alert alert = rig.alerts.get(0);
    assertThat(alert.subject()).isEqualTo(Subject.lane("llama", "a"));
    assertThat(alert.facts().tenants()).isEqualTo(Map.of("acme", 4L, "globex", 2L));
    assertThat(alert.facts().numbers())
        .containsEntry("past_itl_requests", 4.0)
        .containsEntry("past_ttft_requests", 2.0);

    rig.run(200);
    assertThat(rig.alerts).hasSize(1);
    ids.forEach(id -> rig.send(Requests.end(id, 1, rig.now())));
    waiting.forEach(id -> rig.send(Requests.end(id, 0, rig.now())));
    rig.run(15);
    assertThat(rig.news()).containsExactly("firing hung_requests", "resolved hung_requests");
    assertThat(rig.alerts.get(1).id()).isEqualTo(alert.id());
    assertThat(rig.alerts.get(1).startedMicros()).isEqualTo(alert.startedMicros());
  }

  @ParameterizedTest
  @CsvSource({"3, 0, a", "3, 0,", "5, 4, a", "5, 4,", "40, 1, a", "40, 0,"})
  void aHangWithNoHistoryFiresInTime(int requests, int chunks, String node) {
    List<String> ids = rig.open(requests, on(node, "acme"), rig.now());
    if (chunks > 0) {
      ids.forEach(id -> rig.send(Requests.tokens(id, 0, chunks, rig.now())));
    }
    rig.run(15);

    assertThat(rig.news()).containsExactly("firing hung_requests");
    assertThat(rig.alerts.get(0).subject()).isEqualTo(Subject.lane("llama", node));
  }

  @Test
  void aFleetThatHangsWithFewRequestsOnEachNodeIsOneAlertForItsModel() {
    List<String> ids = new ArrayList<>();
    for (int node = 0; node < 6; node++) {
      ids.addAll(rig.open(2, on("n" + node, "acme"), rig.now()));
    }
    rig.run(15);

    assertThat(rig.alerts).extracting(Alert::subject).containsExactly(Subject.lane("llama", null));
    assertThat(rig.alerts.get(0).facts().numbers()).containsEntry("hung_requests", 12.0);

    ids.forEach(id -> rig.send(Requests.end(id, 0, rig.now())));
    rig.run(15);
    assertThat(rig.news()).containsExactly("firing hung_requests", "resolved hung_requests");
  }

  @Test
  void aStrayOnEachWorkingNodeIsNoHang() {
    List<Attribution> nodes = List.of(A, on("b", "acme"), on("c", "acme"));
    nodes.forEach(node -> rig.open(1, node, rig.now()));
    rig.run(60, () -> nodes.forEach(node -> rig.finish(1, node, FAST_MILLIS)));

    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aPipelineThatKeepsFallingBehindStillTellsOfAHang() {
    Runnable overload = () -> rig.behindMicros += 2 * SECOND;
    rig.run(20, overload);
    rig.restart(true);
    rig.open(5, A, rig.now());
    rig.run(15, overload);

    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @Test
  void theCatchUpAfterAnOverloadIsSilentAboutAHangThatIsOver() {
    rig.run(40, () -> rig.behindMicros += 3 * SECOND);
    rig.fallBehind(120);
    List<String> ids = rig.open(5, A, rig.now());
    rig.run(40);
    ids.forEach(id -> rig.send(Requests.end(id, 0, rig.now())));
    rig.run(100);

    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aNodeWithSeveralModelsIsStillOneAlert() {
    rig.open(2, A, rig.now());
    rig.open(2, new Attribution("qwen", "acme", "a", null, Map.of(), null, null), rig.now());
    rig.run(20);
    assertThat(rig.alerts).extracting(Alert::subject).containsExactly(Subject.lane(null, "a"));
  }

  @Test
  void hangingAmongHealthyRequestsFiresWhenNoNodeIsNamed() {
    Runnable healthy = () -> rig.finish(5, on(null, "acme"), FAST_MILLIS);
    rig.run(60, healthy);
    rig.open(20, on(null, "acme"), rig.now());
    rig.run(90, healthy);
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @Test
  void aRepeatedStartIsNoProgress() {
    long arrival = rig.now();
    List<String> ids = rig.open(5, A, arrival);
    rig.run(20, () -> ids.forEach(id -> rig.send(Requests.start(id, A, arrival))));
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRestartEverySecondFiresOnceAndInTime(boolean fromSnapshot) {
    rig.open(5, A, rig.now());
    rig.run(20, () -> rig.restart(fromSnapshot));
    assertThat(rig.alerts).hasSize(1);
    rig.skip(Duration.ofHours(1));
    rig.run(30, () -> rig.restart(fromSnapshot));
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @Test
  void oneStrayRequestIsNoAlert() {
    rig.open(1, A, rig.now());
    rig.run(120);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void straysThatPileUpOnAWorkingNodeAreNoHang() {
    for (int i = 0; i < 25; i++) {
      rig.open(1, A, rig.now());
      rig.run(20, () -> rig.finish(10, A, FAST_MILLIS));
    }
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aSenderThatBatchesTenSecondsOfTokensIsQuietUntilItHangs() {
    List<String> ids = rig.open(5, A, rig.now());
    for (int batch = 0; batch < 10; batch++) {
      rig.run(10);
      int index = batch * 200;
      ids.forEach(id -> rig.send(Requests.tokens(id, index, 200, rig.now())));
    }
    assertThat(rig.alerts).isEmpty();
    rig.run(25);
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 300})
  void aSenderOfOnlyStartsAndEndsIsGivenTheTimeItsRepliesTake(int statedChunks) {
    Random random = new Random(1);
    rig.run(
        300,
        () -> {
          rig.open(3, A, rig.now())
              .forEach(id -> running.put(id, rig.now() + (2 + random.nextInt(40)) * SECOND));
          endDue(statedChunks);
        });
    assertThat(rig.alerts).isEmpty();

    rig.run(100, () -> rig.open(3, A, rig.now()));
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @Test
  void streamsThatStallFireInTimeBesideLongRepliesThatAreNotStreamed() {
    rig.open(1, A, rig.now()).forEach(id -> running.put(id, rig.now() + 90 * SECOND));
    rig.run(100, () -> endDue(0));
    rig.open(5, A, rig.now()).forEach(id -> rig.send(Requests.tokens(id, 0, 1, rig.now())));
    rig.run(20);
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @ParameterizedTest
  @ValueSource(ints = {-600, -45, 45, 600})
  void aWrongClockNeitherFiresNorHidesAHang(int offSeconds) {
    rig.run(60, () -> rig.finish(4, A, FAST_MILLIS, rig.now() + offSeconds * SECOND));
    assertThat(rig.alerts).isEmpty();
    rig.open(5, A, rig.now() + offSeconds * SECOND);
    rig.run(20);
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 60, 525_600})
  void aBackfillThatLeavesRequestsOpenPagesNobody(int minutesAgo) {
    rig.open(50, A, rig.now() - minutesAgo * 60L * SECOND);
    rig.run(700);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aCatchUpTellsOnlyOfTheHangThatIsStillGoingOn() {
    rig.fallBehind(300);
    List<String> over = rig.open(5, A, rig.now());
    rig.open(5, on("b", "acme"), rig.now());
    rig.run(200);
    over.forEach(id -> rig.send(Requests.tokens(id, 0, 1, rig.now())));
    over.forEach(id -> rig.send(Requests.end(id, 1, rig.now())));
    rig.run(80);
    assertThat(rig.alerts).isEmpty();
    rig.run(20);
    assertThat(rig.alerts).extracting(alert -> alert.subject().node()).containsExactly("b");
  }

  @Test
  void afterAnOutageSendersHaveTimeToDeliverWhatTheyHeld() {
    long arrival = rig.now();
    List<String> ids = rig.open(5, A, arrival);
    rig.run(1);
    rig.skip(Duration.ofMinutes(5));
    rig.run(10);
    ids.forEach(id -> rig.send(Requests.end(id, 0, arrival + SECOND)));
    rig.run(60);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void brokersWhoseClockIsBehindOursDoNotSilenceAlerts() {
    rig.behindMicros = 180 * SECOND;
    rig.run(130);
    rig.open(5, A, rig.now());
    rig.run(20);
    assertThat(rig.news()).containsExactly("firing hung_requests");
  }

  @Test
  void aHangThatComesAndGoesBecomesOneAlert() {
    for (int i = 0; i < 10; i++) {
      List<String> ids = rig.open(3, A, rig.now());
      ids.forEach(id -> rig.send(Requests.tokens(id, 0, 1, rig.now())));
      rig.run(20);
      ids.forEach(id -> rig.send(Requests.end(id, 1, rig.now())));
      rig.run(20, () -> rig.finish(1, A, FAST_MILLIS));
    }
    assertThat(rig.news())
        .filteredOn(news -> news.endsWith("hung_requests"))
        .containsExactly("firing hung_requests", "resolved hung_requests", "firing hung_requests");
  }

  @Test
  void theTargetIsThatOfTheRequestsOwnSlo() {
    Rig patient = Configured.rig("slos: [{name: batch, targets: {e2e: 2m}}]");
    patient.open(5, A, patient.now());
    patient.run(120);
    assertThat(patient.alerts).isEmpty();
    patient.run(20);
    assertThat(patient.news()).containsExactly("firing hung_requests");
  }

  private void endDue(int chunks) {
    running
        .entrySet()
        .removeIf(
            request -> {
              boolean due = request.getValue() <= rig.now();
              if (due) {
                rig.send(Requests.end(request.getKey(), chunks, rig.now()));
              }
              return due;
            });
  }
}
