package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.identity;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SeriesTest extends StoreFixture {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  @Test
  void eachGroupHasAPointForEachStepWithRequests() {
    write(at("a", "acme", 0), at("b", "acme", 59), at("c", "beta", 60));
    rollUp();
    write(at("d", "acme", 30), at("e", "acme", 185));

    Series series = series("tenant", null, null, MINUTE);

    assertThat(series.covered()).isEqualTo(new Range(NOON, NOON.plusSeconds(240)));
    assertThat(describe(series)).containsExactly("[acme] 0=3 180=1", "[beta] 60=1");
  }

  @Test
  void aRangeThatCutsAWindowAndAStepSaysWhatItCovers() {
    write(at("a", "acme", 5), at("b", "acme", 15), at("c", "acme", 75), at("d", "acme", 85));
    rollUp();

    Series series = series("none", NOON.plusSeconds(3), NOON.plusSeconds(71), MINUTE);

    assertThat(series.covered()).isEqualTo(new Range(NOON.plusSeconds(10), NOON.plusSeconds(80)));
    assertThat(describe(series)).containsExactly("[] 0=1 60=1");
  }

  @Test
  void theStepSuitsAChartAndIsNeverFinerThanWhatIsStored() {
    write(at("a", "acme", 15));
    rollUp();

    assertThat(series("none", NOON, NOON.plusSeconds(86_400), null).step()).hasMinutes(5);
    assertThat(series("none", NOON, NOON.plusSeconds(60), null).step()).hasSeconds(10);
    assertThat(series("none", NOON, NOON.plusSeconds(60), Duration.ofSeconds(15)).step())
        .hasSeconds(20);
    pass(Duration.ofDays(15));
    expire();
    Series coarse = series("none", null, null, MINUTE);
    assertThat(coarse.step()).hasHours(1);
    assertThat(describe(coarse)).containsExactly("[] 0=1");
  }

  @Test
  void openRequestsAreAveragedOverTimeAndAddedAcrossTenants() {
    Batch batch = Samples.batch(at("a", "acme", 0), at("b", "beta", 0), at("c", "acme", 10));
    batch.windows.stream()
        .filter(part -> part.key().tenant() != null)
        .forEach(part -> part.summary().addCount(Count.OPEN, 6));
    write(batch);
    rollUp();

    assertThat(series("none", null, null, Duration.ofSeconds(10)).lines().get(0).points())
        .extracting(Series.Point::meanOpen)
        .containsExactly(12.0, 6.0);
    assertThat(series("none", null, null, MINUTE).lines().get(0).points())
        .extracting(Series.Point::meanOpen)
        .containsExactly(3.0);
    assertThat(total().count(Count.OPEN)).isZero();
  }

  @Test
  void anyRangeIsAnsweredOrRefusedWithAdvice() {
    assertThat(series("none", null, null, null).lines()).isEmpty();
    write(at("a", "acme", 0));

    assertThat(series("none", Instant.MIN, Instant.MAX, null).lines()).hasSize(1);
    assertThat(series("none", NOON.plusSeconds(3600), null, null).lines()).isEmpty();
    assertThat(series("none", NOON, NOON, null).lines()).isEmpty();
    assertThatThrownBy(() -> series("none", Instant.EPOCH, NOON, MINUTE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("longer step");
  }

  private static RequestRecord at(String id, String tenant, long seconds) {
    return request(
        id,
        identity("llama", tenant, null, Map.of()),
        NOON_MICROS + seconds * 1_000_000,
        1,
        CHARGE);
  }

  private Series series(String groupBy, Instant from, Instant to, Duration step) {
    return store.series(
        new SeriesQuery(new SummaryQuery(from, to, GroupBy.parse(groupBy), Map.of()), step));
  }

  /** Each line as its key, then seconds after noon with the requests there. */
  private static List<String> describe(Series series) {
    return series.lines().stream()
        .map(
            line ->
                line.key().values()
                    + line.points().stream()
                        .map(
                            point ->
                                " "
                                    + Duration.between(NOON, point.start()).toSeconds()
                                    + "="
                                    + point.summary().requests())
                        .collect(Collectors.joining()))
        .toList();
  }
}
