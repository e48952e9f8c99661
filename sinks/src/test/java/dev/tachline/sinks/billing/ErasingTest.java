package dev.tachline.sinks.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.ErasureTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ErasingTest extends BooksFixture {
  private static final String GONE = "globex";
  private static final String DAY = "2026-03-02T10:00:05Z";
  private static final long MILLION = 1_000_000;

  @Test
  void noTableHoldsTheTenantAndAllElseIsAsItWas() {
    adopt(rule("llama", "2", "10"), contract());
    write(used("a", "acme", DAY, MILLION), used("globex-1", GONE, DAY, MILLION));
    write(request("globex-2", GONE, "qwen", Status.OK, Instant.parse(DAY), TokenCounts.ZERO));
    write(lost("globex-3"));
    write(new LateStages("globex-3", 1, Map.of("queue", 1L)));
    write(
        letter("d1", "{\"tenant\":\"globex\"}"),
        letter("d2", "{\"request_id\":\"globex-1\",\"index\":-1}"),
        letter("d3", "{\"x\":\"" + "x".repeat(20_000) + "\",\"tenant\":\"globex\"}"),
        letter("d4", "{\"tenant\":\"acme\"}"));
    credit("invoiced");
    close(InvoiceQuery.of(MARCH, GONE), Obstacle.UNPRICED);
    rollUp();
    adopt(rule("llama", "2", "10"), rule("qwen", "1", "1"));
    credit("pending");
    write(used("b", "acme", DAY, MILLION), used("globex-4", GONE, DAY, MILLION));
    Erasure preview = erasing(GONE).preview(true);
    List<String> others = rowsWith("acme");
    assertThat(rowsWith(GONE).stream().map(row -> row.split(" ", -1)[0]))
        .contains(
            "requests",
            "late_stages",
            "pending_parts",
            "rollup_windows",
            "rollup_days",
            "ledger",
            "ledger_inbox",
            "superseded_requests",
            "billing_terms",
            "closings",
            "invoices",
            "credits");

    Erasure done = erasing(GONE).erase(true, null);

    assertThat(List.of(preview, done))
        .extracting(
            Erasure::changed, Erasure::requests, Erasure::deadLetters, Erasure::invoicesErased)
        .containsExactly(
            tuple(false, 4L, 3L, List.of("INV-000001")),
            tuple(true, 4L, 3L, List.of("INV-000001")));
    assertThat(rowsWith(GONE)).isEmpty();
    assertThat(rowsWith("acme")).isEqualTo(others);
    assertThat(select("SELECT id FROM dead_letters")).containsExactly("d4");
    assertThat(total().requests()).as("the fleet's total").isEqualTo(6);
    List<Invoice> closed = close(MARCH);
    assertThat(lines(closed)).containsExactly("acme usage 2026-03 2000000 4.00 USD");
    assertThat(closed.get(0).number()).isEqualTo("INV-000002");
  }

  @Test
  void whatIsNotInvoicedStopsItAndClosedInvoicesStay() {
    adopt(rule("llama", "2", "10"));
    write(used("g", GONE, DAY, 1_250_000));
    credit("pending");

    assertThat(erasing(GONE).preview(false).unbilled())
        .isEqualTo(new Erasure.Unbilled(1, 0, Map.of("USD", new BigDecimal("2.5")), 1));
    assertThatThrownBy(() -> erasing(GONE).erase(false, CAUGHT_UP))
        .hasMessageContainingAll("requests: 1, credits: 1", "--allow-unbilled");
    List<Invoice> closed = close(MARCH);
    PipelineState behind = new PipelineState(NOW, NOW.minusSeconds(600), 0);
    assertThatThrownBy(() -> erasing(GONE).erase(false, behind)).hasMessageContaining("behind");
    assertThat(select("SELECT * FROM erased_tenants")).isEmpty();

    assertThat(erasing(GONE).erase(false, CAUGHT_UP).invoicesKept()).containsExactly("INV-000001");
    assertThat(find(MARCH)).isEqualTo(closed);
    assertThat(ledger()).isEmpty();
    assertThatThrownBy(() -> erasing(GONE).readmit(null)).hasMessageContaining("--with-invoices");
  }

  @Test
  void nothingBringsItBackButANewTenantCanHaveTheName() {
    write(used("g", GONE, DAY, 1), lost("late"));
    erasing(GONE).erase(false, null);
    reopen();

    write(used("g", GONE, DAY, 1), used("late", GONE, DAY, 1), used("a", "acme", DAY, 1));
    write(letter("d1", "{\"tenant\":\"globex\"}"));
    rollUp();

    assertThat(rowsWith(GONE)).isEmpty();
    assertThat(select("SELECT id FROM dead_letters")).isEmpty();
    assertThat(erasing(GONE).preview(false).droppedRequests()).isEqualTo(2);
    assertThat(select("SELECT sum(requests) FROM fleet_days"))
        .isEqualTo(select("SELECT sum(requests) FROM node_days"));

    Instant from = erasing(GONE).readmit(null).readmittedFrom();
    write(
        used("old", GONE, from.minusMillis(1).toString(), 1), used("g", GONE, from.toString(), 1));
    rollUp();

    assertThat(select("SELECT request_id FROM requests WHERE tenant = 'globex'"))
        .containsExactly("g");
    assertThat(select("SELECT sum(requests) FROM tenant_days WHERE tenant = 'globex'"))
        .containsExactly("1");
    assertThatThrownBy(() -> erasing(GONE).erase(false, CAUGHT_UP))
        .hasMessageContaining("requests: 1");
  }

  @Test
  void aReadmissionInTheFutureIsRefusedAndCanBeCorrected() {
    erasing(GONE).erase(false, null);

    assertThatThrownBy(() -> erasing(GONE).readmit(Instant.parse("2962-03-02T10:00:00Z")))
        .hasMessageContaining("2962-03-02T10:00:00Z is in the future");

    assertThat(erasing(GONE).readmit(Instant.parse("2026-03-02T10:00:00Z")).readmittedFrom())
        .isEqualTo("2026-03-02T10:00:00Z");
  }

  @Test
  void aReadmissionCanBeRepeatedWithItsFirstTimeBeforeARestoredStoreCatchesUp() {
    erasing(GONE).erase(false, null);

    Erasure again = erasing(GONE).readmit(Instant.parse("2026-03-02T09:59:30Z"));
    write(
        used("old", GONE, "2026-03-02T09:59:59Z", 1), used("new", GONE, "2026-03-02T10:00:00Z", 1));

    assertThat(again.readmittedFrom()).isEqualTo("2026-03-02T10:00:00Z");
    assertThat(select("SELECT request_id FROM requests")).containsExactly("new");
  }

  @Test
  void unknownIsNotErasedSinceItsLateEndsCanBeAnyTenants() {
    write(used("u", "unknown", DAY, 1));

    assertThatThrownBy(() -> erasing("unknown").erase(false, null))
        .hasMessageContaining("any tenant");

    assertThat(select("SELECT request_id FROM requests")).containsExactly("u");
  }

  @Test
  void oneThatWasCutShortIsFinishedByRunningItAgain() {
    write(used("first", GONE, DAY, 1));
    execute("UPDATE request_sequence SET taken = 120000");
    write(used("far", GONE, DAY, 1), used("a", "acme", DAY, 1));
    store.write(
        transaction -> {
          ErasureTable.bar(transaction, GONE);
          return transaction.update("DELETE FROM pending_parts WHERE tenant = ?", GONE);
        });
    assertThatThrownBy(() -> erasing(GONE).readmit(null)).hasMessageContaining("cut short");

    assertThat(erasing(GONE).erase(false, CAUGHT_UP).requests()).isEqualTo(2);

    assertThat(rowsWith(GONE)).isEmpty();
    assertThat(erasing(GONE).erase(false, CAUGHT_UP).requests()).isZero();
    reopen();
    write(used("a", "acme", DAY, 1));
    assertThat(ledger())
        .as("others' ids are still known")
        .singleElement()
        .returns(1L, Usage::requests);
  }

  @Test
  void aNameIsNeverAPattern() {
    List<String> odd =
        List.of("%", "*", "a_me", "ac'me", "a\"\\", "äcme", "株式会社", "acme\0", "acme ");
    List<String> left = new ArrayList<>(odd);
    left.addAll(List.of("acme", "Acme", "a\u0308cme"));
    write(left.stream().map(name -> used(name, name, DAY, 1)).toArray(RequestRecord[]::new));

    odd.forEach(name -> assertThat(erasing(name).erase(true, null).requests()).as(name).isOne());

    for (String table : List.of("requests", "ledger_entries", "pending_parts")) {
      assertThat(select("SELECT tenant FROM " + table + " WHERE tenant IS NOT NULL"))
          .containsExactlyInAnyOrder("acme", "Acme", "a\u0308cme");
    }
  }

  private Erasing erasing(String tenant) {
    return new Erasing(books(), tenant);
  }

  /** Each row with the word, behind its table's name. A table that is added later is read too. */
  private List<String> rowsWith(String word) {
    List<String> rows = new ArrayList<>();
    for (String table :
        select(
            "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema() AND table_type = 'BASE TABLE'")) {
      select("SELECT CAST(t AS VARCHAR) FROM " + table + " t").stream()
          .filter(row -> row.contains(word))
          .forEach(row -> rows.add(table + " " + row));
    }
    return rows.stream().sorted().toList();
  }

  private void credit(String id) {
    new Credits(books())
        .record(new Credits.Request(id, GONE, MARCH, null, BigDecimal.ONE, "Outage"));
  }

  private static PriceRule contract() {
    return new PriceRule(
        "globex-contract",
        new Match("llama", GONE, null, Map.of()),
        null,
        rates("1", "1"),
        List.of());
  }

  private static RequestRecord lost(String id) {
    return request(id, GONE, "llama", Status.LOST, Instant.parse(DAY), TokenCounts.ZERO);
  }

  private static DeadLetter letter(String id, String sent) {
    byte[] bytes = sent.getBytes(UTF_8);
    return new DeadLetter(
        id, Fault.INVALID, "Bad.", 1, "t.events", 0, 0, null, null, bytes, bytes.length);
  }
}
