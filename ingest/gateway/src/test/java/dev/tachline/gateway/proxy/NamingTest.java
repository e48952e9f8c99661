package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.MultiMap;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamingTest extends ProxyFixture {
  private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
  private static final String PARENT = "00-" + TRACE + "-b7ad6b7169203331";

  @Test
  void headersNameTheTenantUseCaseAndLabels() throws IOException {
    startWith(Map.of());

    exchange(CHAT, "x-tenant-id: Müller", "X-Use-Case: chat", "X-Tier: gold");

    assertThat(recorded("tenant", "use_case", "labels/tier")).isEqualTo("Müller chat gold");
  }

  @ParameterizedTest
  @CsvSource({
    "'', Authorization: bearer  sk-1, acme search",
    "'', x-api-key: sk-1, acme search",
    "'', api-key: sk-1, acme search",
    "'', x-goog-api-key: sk-2, beta chat",
    "?alt=sse&key=sk%2D1, Accept: */*, acme search",
    "?key=%zz, Authorization: Bearer sk-3, walk-in chat"
  })
  void aHeaderCannotOverrideTheKeyMap(String query, String credentials, String expected)
      throws IOException {
    startWith(
        Map.of("sk-1", new KeyMap.Owner("acme", "search"), "sk-2", new KeyMap.Owner("beta", null)));

    exchange(
        "POST /v1/completions" + query + " HTTP/1.1",
        credentials,
        "X-Tenant-Id: other",
        "X-Use-Case: chat");

    assertThat(recorded("tenant", "use_case")).isEqualTo(expected);
    assertThat(events().toString()).doesNotContain("sk-", "three tokens");
  }

  @Test
  void aRepeatedIdIsStillTwoRequests() throws IOException {
    exchange(CHAT, "X-Request-Id: same");
    exchange(CHAT, "X-Request-Id: same");

    assertThat(records())
        .map(each -> each.get("parent_id").asText())
        .containsExactly("same", "same");
  }

  @Test
  void oversizedValuesLoseNoRecordAndMergeNoTenants() throws IOException {
    String filler = "é".repeat(20_000);
    exchange(CHAT, "X-Tenant-Id: " + filler + "1", "X-Request-Id: " + filler);
    exchange(CHAT, "X-Tenant-Id: " + filler + "2");

    assertThat(records())
        .map(each -> each.get("tenant").asText())
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void controlCharactersAreNotStored() throws IOException {
    Wire caller = caller().message(CHAT, "{\"model\":\"a\\u0000\\ud800\"}", "X-Tenant-Id: b\tc");
    asked().message(OK, "{}");
    caller.readMessage();

    assertThat(recorded("model", "tenant")).isEqualTo("a?? b?c");
  }

  @Test
  void theMarkGoesFirstInTheCallersTraceWhoseSamplingStands() throws IOException {
    MultiMap sent =
        exchange(
            CHAT,
            "traceparent: " + PARENT + "-00",
            "tracestate: a=1,tachline=old",
            "tracestate: bad,b=2");

    assertThat(sent.getAll("traceparent")).containsExactly(PARENT + "-00");
    assertThat(sent.getAll("tracestate"))
        .containsExactly("tachline=" + recorded("request_id") + ",a=1,b=2");
    assertThat(recorded("trace_id")).isEqualTo(TRACE);
  }

  @ParameterizedTest
  @CsvSource({
    "Accept: */*",
    "traceparent: 00-00000000000000000000000000000000-b7ad6b7169203331-01",
    "traceparent: " + PARENT + "-01-more"
  })
  void withNoValidTraceOneIsBegun(String header) throws IOException {
    MultiMap sent = exchange(CHAT, header, "tracestate: a=1");

    assertThat(recorded("trace_id")).matches("(?!0+$)[0-9a-f]{32}").isNotEqualTo(TRACE);
    assertThat(sent.get("traceparent")).matches("00-" + recorded("trace_id") + "-[0-9a-f]{16}-01");
    assertThat(sent.get("tracestate")).isEqualTo("tachline=" + recorded("request_id"));
  }

  private void startWith(Map<String, KeyMap.Owner> keys) {
    Naming naming =
        new Naming(
            null,
            "walk-in",
            null,
            Naming.TENANT_HEADER,
            Naming.USE_CASE_HEADER,
            Naming.ID_HEADER,
            Map.of("tier", "X-Tier"),
            KeyMap.of(keys));
    start(upstreamUrl(), null, UsageMode.AUTO, naming);
  }

  /** Returns the headers that the upstream got. */
  private MultiMap exchange(String line, String... headers) throws IOException {
    Wire caller = caller().message(line, STREAM_REQUEST, headers);
    Wire server = server();
    MultiMap sent = server.readMessage().headers();
    server.message(OK, TOKEN + USAGE + DONE, "Connection: close");
    caller.readMessage();
    return sent;
  }
}
