package dev.tachline.sinks.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.summary.Count;
import dev.tachline.sinks.ErasedTenants;
import dev.tachline.sinks.Samples;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeriesCapTest {
  @Test
  void anErasedTenantsSeriesGoAndFreeTheirPlace() {
    Scrapes two = new Scrapes(2);
    two.serve("acme", 5);
    two.serve("acme2", 7);
    String sha256OfAcme = "822b33ad87c148a0a20a5ba7cd5ebcaa68d36a18e7aad165554903f52ca82757";

    two.fleet.forget(new ErasedTenants(Map.of(sha256OfAcme, Long.MAX_VALUE), Set.of(4)));
    two.serve("next", 1);

    assertThat(two.points("tachline_requests", "tenant", "acme")).isEmpty();
    assertThat(two.sum("tachline_requests", "tenant", "acme2")).isEqualTo(7);
    assertThat(two.sum("tachline_requests", "tenant", "next")).isEqualTo(1);
    assertThat(two.sum("tachline_node_requests")).isEqualTo(13);
  }

  private static final String REQUESTS = "tachline_requests";

  private final Scrapes scrapes = new Scrapes(2);

  @Test
  void theSmallestOfABatchAreFoldedAndThePageSaysSo() {
    scrapes.fleet.add(
        IntStream.rangeClosed(1, 5)
            .mapToObj(
                size ->
                    Samples.parts(
                        Samples.identity("llama", "t" + size, "gpu-1", Map.of()),
                        Samples.NOON_MICROS,
                        Scrapes.counting(Count.OK, size)))
            .flatMap(List::stream)
            .toList());

    assertThat(tenants()).containsExactlyInAnyOrder("t5", "t4", "other");
    assertThat(scrapes.sum(REQUESTS, "tenant", "other", "gen_ai_request_model", "llama"))
        .isEqualTo(6);
    assertThat(scrapes.sum("tachline_prometheus_folded_requests")).isEqualTo(6);
  }

  @Test
  void aTenantThatGrowsTakesTheSmallestPlaceAndNoCountMoves() {
    scrapes.serve("small", 1);
    scrapes.serve("steady", 100);
    scrapes.serve("growing", 5);
    scrapes.serve("growing", 50);
    scrapes.serve("small", 1);

    assertThat(scrapes.sum(REQUESTS, "tenant", "growing")).isEqualTo(50);
    assertThat(scrapes.sum(REQUESTS, "tenant", "small")).isEqualTo(1);
    assertThat(scrapes.sum(REQUESTS, "tenant", "other")).isEqualTo(6);

    scrapes.pass(Duration.ofMinutes(5));

    assertThat(tenants()).containsExactlyInAnyOrder("steady", "growing", "other");
    assertThat(scrapes.sum(REQUESTS, "tenant", "other")).isEqualTo(6);
  }

  @Test
  void aTenantThatLeftLongAgoGivesWay() {
    scrapes.serve("gone", 1_000_000);
    scrapes.pass(Duration.ofDays(1));
    scrapes.serve("steady", 100);
    scrapes.serve("new", 20);

    assertThat(scrapes.sum(REQUESTS, "tenant", "new")).isEqualTo(20);
  }

  @Test
  void aTenantNamedOtherIsNotMixedWithTheFolded() {
    scrapes.serve("other", 7);
    scrapes.serve("acme", 7);
    scrapes.serve("third", 1);

    assertThat(scrapes.sum(REQUESTS, "tenant", "other", "folded", null)).isEqualTo(7);
    assertThat(scrapes.sum(REQUESTS, "tenant", "other", "folded", "true")).isEqualTo(1);
  }

  @Test
  void aFloodOfNamesLeavesFewSeriesAndTheRightTotal() {
    for (int i = 0; i < 12_000; i++) {
      scrapes.add(
          Samples.identity("m" + i, "t" + i, "n" + i, Map.of()),
          Duration.ZERO,
          Scrapes.counting(Count.OK, 1));
    }

    assertThat(tenants()).hasSize(2 + 50 + 1);
    assertThat(scrapes.points("tachline_node_good_requests")).hasSize(2 + 50 + 1);
    assertThat(scrapes.sum(REQUESTS)).isEqualTo(12_000);
    assertThat(scrapes.sum("tachline_node_requests")).isEqualTo(12_000);
  }

  private List<String> tenants() {
    return scrapes.points("tachline_good_requests").stream()
        .map(point -> point.getLabels().get("tenant"))
        .toList();
  }
}
