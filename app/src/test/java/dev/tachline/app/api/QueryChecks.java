package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.cli.ServerClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Summaries, series and requests. */
abstract class QueryChecks {
  private final QueriedServer server;

  QueryChecks(QueriedServer server) {
    this.server = server;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tenant=acme | stalled quick failed",
        "tenant=acme&sort=ttft&order=asc | quick stalled failed",
        "parent_id=p&trace_id=t&node=n1&model=m | stalled",
        "labels.version=v1 | quick",
        "status=error,lost | failed",
        "missed=itl | stalled",
        "verdict=good | quick",
        "min_max_gap_ms=500 | stalled",
        "from=2026-03-02T10:00:01.14Z&to=2026-03-02T10:00:12.72Z | quick"
      })
  void aSearchFindsThemPageByPage(String query, String ids) throws Exception {
    StringBuilder found = new StringBuilder();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = server.get("/api/v1/requests?limit=1&cursor=" + cursor + "&" + query);
      found.append(page.at("/requests/0/request_id").asText()).append(' ');
      cursor = page.path("next_cursor").textValue();
    }

    assertThat(found.toString().strip()).isEqualTo(ids);
  }

  @ParameterizedTest
  @CsvSource({
    "requests?status=fine, not one of ok",
    "requests?missed=tftt, not one of any",
    "requests?min_ttft_ms=-1, milliseconds",
    "requests?limit=0, from 1 to",
    "requests?cursor=e30, next_cursor",
    "requests?sort=cost, not one of time",
    "series?step=0s, length of time",
    "series?step=10s, longer step",
    "export/usage?from=march, RFC 3339",
    "export/series?format=xml, not one of csv"
  })
  void aBadParameterIsExplained(String target, String message) throws Exception {
    HttpCalls.Answer answer = server.admin().get("/api/v1/" + target);

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.body()).contains(message);
  }

  @Test
  void oneRequestComesWithItsTimelineAndExactCost() throws Exception {
    JsonNode request = server.get("/api/v1/requests/stalled");

    assertThat(request.path("timeline"))
        .hasToString(
            "[{\"index\":0,\"time\":\"2026-03-02T10:00:12.200Z\",\"offset_us\":200000,"
                + "\"gaps_us\":[20000,500000],\"counts\":[1,2,1]}]");
    assertThat(request.at("/slo/targets_ms/itl").asInt()).isEqualTo(100);
    assertThat(request.at("/cost/amount").asText()).isEqualTo("0.001008000000000001");
  }

  @Test
  void anotherTenantsRequestLooksLikeOneThatDoesNotExist() throws Exception {
    String path = "/api/v1/requests/" + ServerClient.escape(QueriedServer.GLOBEX_ID);
    HttpCalls acme = server.admin().as("own");

    assertThat(server.get(path).path("tenant").asText()).isEqualTo("=globex()");
    assertThat(acme.get(path).status()).isEqualTo(404);
    assertThat(acme.get(path).body()).isEqualTo(acme.get("/api/v1/requests/none").body());
  }

  @Test
  void aRangeThatCutsAWindowSaysWhatItCovers() throws Exception {
    String query = "?group_by=none&from=2026-03-02T10:00:05Z&to=2026-03-02T10:00:15Z";
    String covered = "{\"from\":\"2026-03-02T10:00:10Z\",\"to\":\"2026-03-02T10:00:20Z\"}";

    JsonNode summary = server.get("/api/v1/summary" + query);
    JsonNode series = server.get("/api/v1/series" + query + "&step=1m&histogram=ttft");

    assertThat(summary.path("range")).hasToString(covered);
    assertThat(summary.at("/groups/0/requests/total").asInt()).isEqualTo(2);
    assertThat(series.path("range")).hasToString(covered);
    JsonNode point = series.at("/series/0/points/0");
    assertThat(point.at("/throughput/requests_per_s").asDouble()).isEqualTo(0.2);
    // 200 ms lies between the edges 2^7.5 and 2^8, and 900 ms between 2^9.5 and 2^10.
    assertThat(series.at("/histogram_edges_ms/16").asInt()).isEqualTo(256);
    assertThat(point.at("/histograms/ttft/16").asInt()).isEqualTo(1);
    assertThat(point.at("/histograms/ttft/20").asInt()).isEqualTo(1);
  }
}
