package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.bare;
import static dev.tachline.sinks.Samples.identity;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.sql.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the store does with an id that already has a row. */
class ResentRequestsTest extends StoreFixture {
  private final List<String> ledger = new ArrayList<>();

  @BeforeEach
  void watchTheLedger() {
    extraHooks =
        List.of(
            new RequestHook() {
              @Override
              public List<RequestRecord> price(
                  Transaction transaction, List<RequestRecord> requests) {
                return requests;
              }

              @Override
              public void stored(
                  Transaction transaction, List<StoredRequest> added, List<Replaced> replaced) {
                replaced.forEach(each -> ledger.add("-" + describe(each.row())));
                added.forEach(each -> ledger.add("+" + describe(each)));
              }

              @Override
              public void expire(Transaction transaction, long storedBeforeMicros) {}
            });
    reopen();
  }

  @Test
  void aResentRequestGetsNoSecondRowAndNeverReachesTheLedger() {
    write(request("a"), request("a"));
    reopen();
    Batch again =
        Samples.batch(
            request("a"), request("b"), bare("a", Status.LOST, 0, 5), bare("a", Status.OK, 1, 6));

    assertThat(store.write(again, List.of())).contains(new Store.Written(3));
    assertThat(ledger).containsExactly("+a ok", "+b ok");
    assertThat(select("SELECT request_id FROM requests")).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aWriteThatWasRolledBackIsNotRemembered() {
    execute("ALTER TABLE pending_parts RENAME TO away");
    assertThatThrownBy(() -> write(request("a"))).isInstanceOf(StoreException.class);
    execute("ALTER TABLE away RENAME TO pending_parts");
    write(request("b"));
    write(request("a"));
    write(request("b"));

    assertThat(select("SELECT request_id FROM requests")).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aRevisionReplacesTheLostRow() {
    write(bare("late", Status.LOST, 0, 1), bare("gone", Status.LOST, 0, 2));
    write(
        bare("late", Status.OK, 1, 3),
        bare("quick", Status.LOST, 0, 4),
        bare("quick", Status.ERROR, 1, 5),
        bare("alone", Status.OK, 1, 6));
    write(bare("late", Status.OK, 0, 3), bare("gone", Status.LOST, 0, 2));

    assertThat(select("SELECT request_id, status, revision FROM requests"))
        .containsExactlyInAnyOrder("late ok 1", "gone lost 0", "quick error 1", "alone ok 1");
    assertThat(ledger)
        .containsExactly(
            "+late lost", "+gone lost", "-late lost", "+late ok", "+quick error", "+alone ok");
  }

  @Test
  void aRequestThatWentOnAndWasLostAgainHasItsLatestRow() {
    write(bare("twice", Status.LOST, 0, 1));
    write(bare("twice", Status.LOST, 1, 2));

    assertThat(select("SELECT request_id, status, revision FROM requests"))
        .containsExactly("twice lost 1");
    assertThat(ledger).containsExactly("+twice lost", "-twice lost", "+twice lost");
  }

  @Test
  void anEndAfterTheHorizonLearnsFromTheLostRowWhoseItWas() {
    write(piece(Status.LOST, "acme", NOON_MICROS, new TokenCounts(900, 0, 0, 2, 0)));
    write(piece(Status.OK, "unknown", null, new TokenCounts(0, 0, 0, 7, 0)));

    assertThat(
            select(
                "SELECT status, revision, tenant, arrival_us, input_tokens, output_tokens FROM requests"))
        .containsExactly("ok 1 acme " + NOON_MICROS + " 900 7");
    assertThat(ledger).containsExactly("+r lost", "-r lost", "+r ok");
  }

  @Test
  void lateStagesFindTheirRowWhicheverComesFirst() {
    write(request("before"));
    Batch batch = Samples.batch(request("with"));
    for (String id : List.of("before", "with", "after")) {
      batch.lateStages.add(new LateStages(id, NOON_MICROS, Map.of("queue", 1L)));
      batch.lateStages.add(new LateStages(id, NOON_MICROS, Map.of("queue", 1L, "prefill", 2L)));
    }
    write(batch);
    write(request("after"), request("before"));

    assertThat(select("SELECT stages_us FROM requests"))
        .hasSize(3)
        .containsOnly("{\"prefill\":2,\"queue\":1}");
    assertThat(select("SELECT request_id FROM late_stages")).isEmpty();
    assertThat(ledger).containsExactly("+before ok", "+with ok", "+after ok");
  }

  private static String describe(StoredRequest row) {
    return row.request().requestId() + " " + row.request().status().key();
  }

  private static RequestRecord piece(
      Status status, String tenant, Long arrivalMicros, TokenCounts tokens) {
    return new RequestRecord(
        "r",
        0,
        identity("llama", tenant, null, Map.of()),
        status,
        null,
        null,
        arrivalMicros,
        NOON_MICROS + 9,
        NOON_MICROS,
        new Flags(status == Status.OK, false, true),
        tokens,
        null,
        null,
        null,
        Latency.UNKNOWN,
        Map.of(),
        List.of(),
        new Judgement("chat", Verdict.BAD, List.of()),
        Charge.NONE);
  }
}
