package dev.tachline.gateway.read.vllm;

import static dev.tachline.gateway.read.Collected.NOW_MICROS;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.gateway.read.Collected;
import dev.tachline.gateway.read.InputFiles;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VllmImporterTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long ENDED = Micros.of(Instant.parse("2026-03-02T10:00:10Z"));

  /** A reply of three tokens, an empty reply, a failure after one token, and a reply of one. */
  private static final String RUN =
      """
      {"date": "20260302-100010", "backend": "vllm", "model_id": "m", "request_rate": "inf",
       "duration": 10.0, "completed": 3, "request_goodput:": null, "type": "nightly",
       "input_lens": [10, 20, 30, 40], "output_lens": [3, 0, 0, 1],
       "ttfts": [0.25, 0.0, 0.5, 1.0], "itls": [[0.02, 0.03], [], [], []],
       "generated_texts": ["secret answer", "", "", "x"],
       "errors": ["", "", "Traceback:\\n  File secret\\naiohttp.client.ClientOSError: secret\\n", ""],
       "mean_tpot_ms": 30.0}
      """;

  @Test
  void eachRequestKeepsWhatTheFileKnowsAndNoMore() throws IOException {
    List<RequestRecord> requests = requests(read(RUN));

    assertThat(requests)
        .extracting(RequestRecord::status)
        .containsExactly(Status.OK, Status.OK, Status.ERROR, Status.OK);
    assertThat(requests)
        .extracting(r -> r.latency().ttftMicros())
        .containsExactly(250_000L, null, 500_000L, 1_000_000L);
    assertThat(requests)
        .extracting(r -> r.latency().e2eMicros())
        .containsExactly(300_000L, null, null, 1_000_000L);
    assertThat(requests).extracting(r -> r.tokens().input()).containsExactly(10L, 20L, 30L, 40L);
    assertThat(requests.get(0).latency().tpotMicros()).isEqualTo(25_000.0);
    assertThat(requests.get(2).errorType()).isEqualTo("ClientOSError");
  }

  @Test
  void wholeRequestsTravelAsStartTokensAndEnd() throws IOException {
    Collected found = read(RUN);

    assertThat(found.events)
        .extracting(event -> event.getClass().getSimpleName())
        .containsExactly("Start", "Tokens", "End", "Request", "Request", "Start", "Tokens", "End");
    assertThat(found.texts).noneMatch(text -> text.contains("secret"));
  }

  @Test
  void withoutStartTimesTheRunSpansItsDurationAndEndsAtItsDate() throws IOException {
    Collected found = read(RUN);

    assertThat(requests(found).get(0).arrivalMicros()).isEqualTo(ENDED - 10_000_000);
    assertThat(requests(found).get(3).finishMicros()).isEqualTo(ENDED);
    assertThat(found.notes).anyMatch(note -> note.contains("no start_times"));
  }

  @Test
  void notesGiveBothToolsFigures() throws IOException {
    assertThat(read(RUN).notes)
        .anyMatch(note -> note.contains("mean 416.7 ms") && note.contains("mean 625.0 ms"))
        .anyMatch(note -> note.contains("TPOT is 30.0 ms") && note.contains("25.0 ms"));
  }

  @Test
  void newerResultsGiveStartsFinishesAndClientWaits() throws IOException {
    List<RequestRecord> requests =
        requests(
            read(
                with(
                    """
                    "start_times": [5002.5, 0.0, 5000.5, 5009.5], "latencies": [0.4, 7, 2, 0.9999999],
                    "queue_times": [0.1, 0, 0, NaN], "max_concurrency": Infinity, "rtfx": NaN""")));

    assertThat(requests)
        .extracting(r -> r.arrivalMicros() - (ENDED - 10_000_000))
        .containsExactly(2_000_000L, 0L, 0L, 9_000_000L);
    assertThat(requests)
        .extracting(r -> r.latency().e2eMicros())
        .containsExactly(400_000L, null, 2_000_000L, 1_000_000L);
    assertThat(requests.get(0).stagesMicros()).isEqualTo(Map.of("client_queue", 100_000L));
  }

  @Test
  void anyCopyOfARunGivesTheSameEvents() throws IOException {
    List<String> expected = read(RUN).texts;
    var fields = new ArrayList<>(JSON.readTree(RUN).properties());
    for (int seed = 0; seed < 20; seed++) {
      Collections.shuffle(fields, new Random(seed));
      ObjectNode shuffled = JSON.createObjectNode();
      fields.forEach(field -> shuffled.set(field.getKey(), field.getValue()));

      assertThat(read(shuffled.toPrettyString()).texts).isEqualTo(expected);
    }
    assertThat(read(Collected.gzip(RUN.getBytes(UTF_16LE))).texts).isEqualTo(expected);
    assertThat(read(RUN.replace("10.0", "10").replace("0.25", "\"2.5e-1\"")).texts)
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s%s", "[%s,%s]", "%s\n%s"})
  void runsInOneFileHaveTheirOwnIds(String layout) throws IOException {
    Collected found = read(layout.formatted(RUN.strip(), RUN.replace("0.02, 0.03", "0.03, 0.02")));

    assertThat(requests(found)).hasSize(8);
    assertThat(found.rejections).isEmpty();
  }

  @Test
  void aRunLargerThanAnyEventStreamsWithoutDrift() throws IOException {
    String large =
        "{\"generated_texts\":[\""
            + "x".repeat(30_000_000)
            + "\"],\"itls\":[["
            + "0.0000006,".repeat(999_999)
            + "0.0000006]],\"ttfts\":[1],\"latencies\":[1.6]}\n";

    Collected found = read(large + RUN);

    RequestRecord request = requests(found).get(0);
    assertThat(request.flags().clockSkew()).isFalse();
    assertThat(request.chunks()).isEqualTo(1_000_001);
    assertThat(request.latency().e2eMicros()).isEqualTo(1_600_000);
    assertThat(requests(found)).hasSize(5);
    assertThat(found.lines).endsWith(2L);
  }

  @Test
  void aDateEastOfUtcIsMovedBackByWholeHours() throws IOException {
    Collected found = read(RUN.replace("20260302-100010", "20260601-075500"));

    assertThat(requests(found).get(3).finishMicros()).isEqualTo(NOW_MICROS - 300_000_000);
    assertThat(found.notes).anyMatch(note -> note.contains("moved back 8 h"));
  }

  @Test
  void overridesChangeNamesAndTimesButNotIds() throws IOException {
    Instant end = Instant.parse("2026-05-01T00:00:00Z");
    var found = new Collected();
    InputFiles.read(
        new ByteArrayInputStream(RUN.getBytes(UTF_8)),
        new ReadOptions(() -> NOW_MICROS, "other", "acme", end),
        found);

    RequestRecord last = requests(found).get(3);
    assertThat(last.identity().model()).isEqualTo("other");
    assertThat(last.identity().tenant()).isEqualTo("acme");
    assertThat(last.finishMicros()).isEqualTo(Micros.of(end));
    assertThat(found.ids()).isEqualTo(read(RUN).ids());
  }

  @Test
  void aFailureWithNoErrorTextIsFoundFromTheTotal() throws IOException {
    assertThat(requests(read(RUN.replace("\"completed\": 3", "\"completed\": 2"))))
        .extracting(RequestRecord::status)
        .containsExactly(Status.OK, Status.ERROR, Status.ERROR, Status.OK);
  }

  @ParameterizedTest
  @CsvSource({
    "Too Many Requests, THROTTLED, http_429",
    "Bad Request, INVALID, http_400",
    "Gone, INVALID, http_410",
    "Not Acceptable, INVALID, http_406",
    "Request-URI Too Long, INVALID, http_414",
    "URI Too Long, INVALID, http_414",
    "Requested Range Not Satisfiable, INVALID, http_416",
    "Unavailable For Legal Reasons, INVALID, http_451",
    "Request Time-out, ERROR, http_408",
    "Request Timeout, ERROR, http_408",
    "Service Unavailable, ERROR, http_503",
    "TimeoutError, ERROR, TimeoutError",
    "the prompt said hello, ERROR, other"
  })
  void anErrorTextGivesAStatusAndAShortType(String text, Status status, String type) {
    assertThat(Failure.of(text).status()).isEqualTo(status);
    assertThat(Failure.of(text).errorType()).isEqualTo(type);
  }

  @Test
  void aBadEntryCostsOnlyItsRequest() throws IOException {
    Collected found = read(RUN.replace("0.02,", "-0.02,").replace("30, 40", "\"many\", 40"));

    assertThat(requests(found)).extracting(r -> r.tokens().input()).containsExactly(20L, 40L);
    assertThat(found.rejections)
        .extracting(Rejection::reason)
        .containsExactly(
            "itls[0][0] (-0.02) is not a time in seconds.",
            "input_lens[2] (many) is not a count of tokens.");
  }

  @Test
  void unequalArraysRefuseTheRun() throws IOException {
    Collected found = read(RUN.replace("30, 40", "30"));

    assertThat(found.events).isEmpty();
    assertThat(found.rejections.get(0).reason())
        .contains("ttfts has 4 entries, but input_lens has 3");
  }

  @Test
  void aResultWithoutArraysNamesTheFlag() throws IOException {
    Collected found =
        read("{\"date\":\"20260302-100010\",\"num_prompts\":4,\"duration\":1}\n" + RUN);

    assertThat(found.rejections).hasSize(1);
    assertThat(found.rejections.get(0).reason()).contains("--save-detailed");
    assertThat(requests(found)).hasSize(4);
  }

  @Test
  void aRunCutOffAnywhereIsOneRejectionThatKeepsNoText() throws IOException {
    for (String whole :
        List.of(JSON.readTree(RUN).toString(), JSON.readTree(RUN).toPrettyString())) {
      for (int length = whole.indexOf("duration") + 12; length < whole.length(); length++) {
        Collected found = read(whole.substring(0, length) + "\n" + whole);

        assertThat(requests(found)).as(whole.substring(0, length)).hasSize(4);
        assertThat(found.rejectedPieces()).as(whole.substring(0, length)).containsExactly("1:");
        assertThat(found.rejections.get(0).reason())
            .contains("vLLM result")
            .doesNotContain("secret");
      }
    }
  }

  @Test
  void anEventWithFieldsLikeARunsIsStillAnEvent() throws IOException {
    Collected found = read("{\"type\":\"start\",\"request_id\":\"r\",\"time\":1,\"ttfts\":[1]}");

    assertThat(found.rejections.get(0).reason()).startsWith("model is missing");
  }

  private static String with(String fields) {
    return "{" + fields + "," + RUN.substring(1);
  }

  private static List<RequestRecord> requests(Collected found) {
    List<RequestRecord> requests = new ArrayList<>();
    var assembler = new BatchAssembler(Policy.DEFAULT, requests::add);
    for (Event event : found.events) {
      assembler.accept(event);
    }
    return requests;
  }

  private static Collected read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private static Collected read(byte[] bytes) throws IOException {
    var found = new Collected();
    InputFiles.read(
        new ByteArrayInputStream(bytes), ReadOptions.withClock(() -> NOW_MICROS), found);
    return found;
  }
}
