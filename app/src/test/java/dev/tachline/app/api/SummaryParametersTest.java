package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.SummaryQuery;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryParametersTest {
  @Test
  void emptyValuesMeanAllTimeByModelAndTenant() {
    assertThat(parse("from=&to=&group_by=&model=&tenant="))
        .isEqualTo(new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of()));
  }

  @Test
  void everyDimensionFiltersAndGroups() {
    SummaryQuery query =
        parse("model=m&use_case=chat&labels.version=v2&group_by=tenant&group_by=labels.version");

    assertThat(query.filters())
        .isEqualTo(Map.of("model", "m", "use_case", "chat", "labels.version", "v2"));
    assertThat(query.groupBy().dimensions()).containsExactly("tenant", "labels.version");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-02T10:00:00Z",
        "2026-03-02t10:00:00.000z",
        "2026-03-02T12:00:00+02:00",
        "2026-03-02T12:00:00 02:00",
        "2026-03-02 12:00:00 02:00",
        "2026-03-02T04:30:00-05:30"
      })
  void aTimeMayHaveAnyZoneEvenWithItsPlusLost(String time) {
    assertThat(parse("from=" + time).from()).isEqualTo(Instant.parse("2026-03-02T10:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from=yesterday | from (\"yesterday\") is not an RFC 3339 time",
        "to=2026-03-02T10:00:00 | to (\"2026-03-02T10:00:00\") is not",
        "to=2026-02-30T10:00:00Z | is not an RFC 3339 time",
        "from=2026-03-02T10:00:01Z&to=2026-03-02T10:00:00Z | is after to",
        "tennant=acme | Did you mean tenant?",
        "colour= | Unknown parameter \"colour\"",
        "group_by=colour | group_by: Cannot group by \"colour\"",
        "group_by=labels.gpu | do not hold labels.gpu",
        "labels.gpu=h100 | do not hold labels.gpu",
        "model=a&model=b | model is given twice"
      })
  void aBadParameterIsNamed(String query, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(query))
        .withMessageContaining(message);
  }

  private static SummaryQuery parse(String query) {
    Endpoint route =
        Endpoint.get("/", Access.ADMINS, "").takes(SummaryParameters.NAMES).handle(exchange -> {});
    Call call =
        Call.to(
            route,
            Arrays.stream(query.split("&"))
                .map(pair -> pair.split("=", 2))
                .map(pair -> Map.entry(pair[0], pair[1]))
                .toList());
    return SummaryParameters.parse(call, GroupBy.DEFAULT, List.of("version"));
  }
}
