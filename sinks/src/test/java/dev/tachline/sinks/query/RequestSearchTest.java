package dev.tachline.sinks.query;

import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.Samples;
import dev.tachline.sinks.StoreFixture;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.query.RequestOrder.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequestSearchTest extends StoreFixture {
  private static final long MIN = Long.MIN_VALUE;
  private static final long MAX = Long.MAX_VALUE;
  private static final RequestFilter ALL = RequestFilter.of(MIN, MAX, Map.of());
  private static final String ODD = "a'b\"/$.*%\\\0ü";

  @Test
  void everyConditionNarrowsTheSearch() {
    Identity odd = new Identity(ODD, ODD, ODD, ODD, Map.of(ODD, ODD), ODD, ODD);
    write(
        Samples.request(ODD, odd, NOON_MICROS, 250_000, CHARGE),
        request("slow", 1, 900_000),
        Samples.bare("failed", Status.ERROR, 0, NOON_MICROS + 2));

    for (String field :
        List.of("request_id", "parent_id", "trace_id", "tenant", "model", "node", "use_case")) {
      assertThat(ids(RequestFilter.of(MIN, MAX, Map.of(field, List.of(ODD))))).containsExactly(ODD);
    }
    assertThat(ids(RequestFilter.of(MIN, MAX, Map.of("status", List.of("lost", "error")))))
        .containsExactly("failed");
    assertThat(ids(RequestFilter.of(NOON_MICROS + 1, NOON_MICROS + 2, Map.of())))
        .containsExactly("slow");
    assertThat(ids(where(Map.of(ODD, ODD), List.of(), Map.of()))).containsExactly(ODD);
    assertThat(ids(where(Map.of(ODD, "a"), List.of(), Map.of()))).isEmpty();
    assertThat(ids(where(Map.of(), List.of("any"), Map.of()))).containsExactly(ODD, "slow");
    assertThat(ids(where(Map.of(), List.of("ttft", "stage.queue"), Map.of()))).hasSize(2);
    assertThat(ids(where(Map.of(), List.of("stage.q"), Map.of()))).isEmpty();
    assertThat(ids(where(Map.of(), List.of(), Map.of(Slowness.TTFT, 900_000.0))))
        .containsExactly("slow");
    assertThat(ids(where(Map.of(), List.of(), Map.of(Slowness.TTFT, 900_000.25)))).isEmpty();
    assertThat(ids(where(Map.of(), List.of(), Map.of(Slowness.TPOT, 33_333.25)))).hasSize(2);
  }

  @Test
  void pagesHoldEachRequestOnceInAnyOrderWithTheUnknownLast() {
    write(
        request("a", 3, 100),
        request("b", 1, 300),
        request("c", 1, 300),
        request("d", 2, 200),
        Samples.bare("x", Status.ERROR, 0, NOON_MICROS),
        Samples.bare("y", Status.ERROR, 0, NOON_MICROS));

    assertThat(walk(new RequestOrder(null, true))).isEqualTo("adcbyx");
    assertThat(walk(new RequestOrder(null, false))).isEqualTo("xybcda");
    assertThat(walk(new RequestOrder(Slowness.TTFT, true))).isEqualTo("cbdayx");
    assertThat(walk(new RequestOrder(Slowness.TTFT, false))).isEqualTo("adbcxy");
    assertThat(walk(new RequestOrder(Slowness.TPOT, true))).isEqualTo("dcbayx");
    assertThat(walk(new RequestOrder(Slowness.TPOT, false))).isEqualTo("abcdxy");
  }

  @Test
  void aCursorKeepsItsPlaceWhileRequestsArriveButOnlyInItsOwnOrder() {
    RequestSearch search = new RequestSearch(store);
    RequestOrder newest = new RequestOrder(null, true);
    write(request("a", 1, 1), request("b", 2, 1));
    Position afterB = search.page(ALL, newest, null, 1).next();
    write(request("c", 3, 1));

    Page<StoredRequest, Position> second = search.page(ALL, newest, afterB, 1);

    assertThat(second.rows()).extracting(row -> row.request().requestId()).containsExactly("a");
    assertThat(second.next()).isNull();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.page(ALL, new RequestOrder(Slowness.E2E, true), afterB, 1))
        .withMessageContaining("another order");
  }

  private String walk(RequestOrder order) {
    StringBuilder ids = new StringBuilder();
    Position after = null;
    do {
      Page<StoredRequest, Position> page = new RequestSearch(store).page(ALL, order, after, 1);
      page.rows().forEach(row -> ids.append(row.request().requestId()));
      after = page.next();
    } while (after != null && ids.length() < 20);
    return ids.toString();
  }

  private List<String> ids(RequestFilter filter) {
    List<String> ids = new ArrayList<>();
    new RequestSearch(store).scan(filter, true, row -> ids.add(row.request().requestId()));
    return ids;
  }

  private static RequestFilter where(
      Map<String, String> labels, List<String> missed, Map<Slowness, Double> floors) {
    return new RequestFilter(MIN, MAX, Map.of(), labels, missed, floors);
  }

  private static RequestRecord request(String id, long afterNoonMicros, long ttftMicros) {
    return Samples.request(id, Samples.ACME, NOON_MICROS + afterNoonMicros, ttftMicros, CHARGE);
  }
}
