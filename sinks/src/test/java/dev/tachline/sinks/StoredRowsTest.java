package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.ACME;
import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.bare;
import static dev.tachline.sinks.Samples.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredRowsTest extends StoreFixture {
  @Test
  void aRequestReadsBackWholeAfterARestart() {
    Identity identity = new Identity("m", "t", "n", "u", Map.of("version", "2"), "p", "trace");
    RequestRecord full = request("full", identity, NOON_MICROS, 250_000, CHARGE);
    RequestRecord unpriced = request("unpriced", identity, NOON_MICROS, 0, Charge.UNPRICED);
    RequestRecord bare = bare("bare", Status.LOST, 0, NOON_MICROS);
    write(full, unpriced, bare);
    reopen();

    for (RequestRecord request : List.of(full, unpriced, bare)) {
      assertThat(store.request(request.requestId()).orElseThrow().request())
          .usingRecursiveComparison()
          .isEqualTo(request);
    }
  }

  static Stream<String> awkwardText() {
    return Stream.of(
        "a\0b",
        "\0",
        "a long name with a \0 in it",
        "'; DROP TABLE progress; --",
        "\"\\",
        "🙂",
        "模型-🙂-é",
        "123456789🙂",
        "\n\t\u001b[31m",
        "%_?$1",
        "x".repeat(256),
        "\uFFFF",
        "\uFDD0",
        "a\uFDD00b",
        "\\u0000",
        "\\N",
        "\\.\r\n",
        "$.a/b~0",
        "{a,b}",
        "NULL",
        "lone\uD83D",
        "\uDE42 lone, and longer than twelve");
  }

  @Test
  void anyTextIsStoredAndFound() {
    for (String text : awkwardText().toList()) {
      write(
          request(
              text,
              new Identity(text, text, text, text, Map.of(text, text), text, text),
              NOON_MICROS,
              1,
              CHARGE));
      write(Samples.deadLetter(Fault.INVALID, text, new byte[0]));
    }
    rollUp();
    reopen();
    Batch again = new Batch();
    awkwardText().forEach(text -> again.requests.add(request(text)));
    assertThat(store.write(again, List.of())).contains(new Store.Written(again.requests.size()));

    for (String text : awkwardText().toList()) {
      String kept = new String(text.getBytes(UTF_8), UTF_8);
      assertThat(store.request(text).orElseThrow().request().identity())
          .isEqualTo(new Identity(kept, kept, kept, kept, Map.of(kept, kept), kept, kept));
      for (String dimension : List.of("tenant", "labels." + text)) {
        assertThat(
                store
                    .summary(new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of(dimension, text)))
                    .groups())
            .extracting(Report.Group::key)
            .containsExactly(Map.of("model", kept, "tenant", kept));
      }
    }
  }

  @Test
  void aListOfNamesCanBeSearched() {
    write(request("r"));

    assertThat(
            Stream.of("itl", "stage.queue", "queue")
                .map(
                    target ->
                        store.read(
                            transaction ->
                                transaction.number(
                                    "SELECT count(*) FROM requests WHERE "
                                        + transaction.dialect().jsonHas("missed"),
                                    target))))
        .containsExactly(1L, 1L, 0L);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {0, Limits.MAX_TIME_MICROS, Limits.MAX_TIME_MICROS + Limits.MAX_DURATION_MICROS})
  void anyValidTimeIsStored(long micros) {
    write(request("r", ACME, micros, 1, CHARGE));
    rollUp();

    assertThat(store.request("r").orElseThrow().request().finishMicros()).isEqualTo(micros);
    assertThat(total().lastMicros()).isEqualTo(micros);
  }

  @Test
  void moneyKeepsEveryDigit() {
    Charge charge = Samples.charge("1.4" + "0".repeat(58) + "2");
    write(request("a", ACME, NOON_MICROS, 1, charge), request("b", ACME, NOON_MICROS, 1, charge));

    String each = "0.0011817" + "0".repeat(55) + "15";
    assertThat(select("SELECT DISTINCT cost FROM requests")).containsExactly(each);
    assertThat(total().costs().get("USD"))
        .isEqualByComparingTo(new BigDecimal(each).multiply(BigDecimal.valueOf(2)));
  }

  @Test
  void deadLettersKeepTheirBytesAndAreCountedByFault() {
    Batch batch = new Batch();
    batch.deadLetters.add(Samples.deadLetter(Fault.MALFORMED, "not JSON", new byte[] {0, -1, 65}));
    batch.deadLetters.add(
        Samples.deadLetter(Fault.TOO_LARGE, "big", new byte[DeadLetter.MAX_PAYLOAD_BYTES]));
    batch.deadLetters.add(Samples.deadLetter(Fault.TOO_LARGE, "big", new byte[0]));
    write(batch);

    assertThat(store.status().deadLetters())
        .isEqualTo(Map.of(Fault.MALFORMED, 1L, Fault.TOO_LARGE, 2L));
    assertThat(
            select(
                "SELECT reason, topic, log_partition, log_offset, origin, request_id, payload_bytes FROM dead_letters WHERE fault = 'malformed'"))
        .containsExactly("not JSON t.events 3 17 run.jsonl:9 r9 4");
    List<byte[]> payloads =
        store.read(
            transaction ->
                transaction.list(
                    "SELECT payload FROM dead_letters WHERE fault = ?",
                    List.of("malformed"),
                    row -> row.bytes("payload")));
    assertThat(payloads).containsExactly(new byte[] {0, -1, 65});
  }
}
