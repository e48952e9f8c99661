package dev.tachline.sinks.query;

import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.Samples;
import dev.tachline.sinks.StoreFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SurroundingsTest extends StoreFixture {
  @Test
  void neighboursWaitedForAFirstTokenOnTheSameNodeAtTheSameTime() {
    RequestRecord own = arriving("own", "gpu-1", 0);
    RequestRecord nodeless = Samples.bare("nodeless", Status.ERROR, 0, NOON_MICROS);
    write(
        own,
        nodeless,
        arriving("already answering", "gpu-1", -250),
        arriving("still waiting", "gpu-1", -249),
        arriving("just in time", "gpu-1", 899),
        arriving("too late", "gpu-1", 900),
        arriving("elsewhere", "gpu-2", 100));
    Surroundings surroundings = new Surroundings(store);

    assertThat(surroundings.startingBeside(own, 10))
        .extracting(row -> row.request().requestId())
        .containsExactlyInAnyOrder("still waiting", "just in time");
    assertThat(surroundings.startingBeside(own, 1)).hasSize(1);
    assertThat(surroundings.startingBeside(nodeless, 10)).isEmpty();
  }

  @Test
  void onlyTheSlosOfTheSelectionAreNamed() {
    write(arriving("a", "gpu-1", 0), arriving("b", "gpu-1", 1));
    Surroundings surroundings = new Surroundings(store);

    assertThat(surroundings.sloNames(ofTenant("acme"))).containsExactly("chat");
    assertThat(surroundings.sloNames(ofTenant("globex"))).isEmpty();
  }

  private static RequestFilter ofTenant(String tenant) {
    return RequestFilter.of(Long.MIN_VALUE, Long.MAX_VALUE, Map.of("tenant", List.of(tenant)));
  }

  /** It has its first token after 250 ms, and finishes after 900. */
  private static RequestRecord arriving(String id, String node, long afterNoonMillis) {
    Identity identity = Samples.identity("llama", "acme", node, Map.of());
    return Samples.request(
        id, identity, NOON_MICROS + 1000 * (afterNoonMillis + 900), 250_000, CHARGE);
  }
}
