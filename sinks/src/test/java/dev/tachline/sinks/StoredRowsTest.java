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
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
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
      assertThat(store.requests(request.requestId()))
          .usingRecursiveComparison()
          .isEqualTo(List.of(request));
    }
  }

  @Test
  void aRevisionReplacesTheLostRecord() throws SQLException {
    write(bare("late", Status.LOST, 0, 1), bare("gone", Status.LOST, 0, 2));
    write(
        bare("late", Status.OK, 1, 3),
        bare("quick", Status.LOST, 0, 4),
        bare("quick", Status.ERROR, 1, 5));

    assertThat(select("SELECT request_id, status, revision FROM requests"))
        .containsExactlyInAnyOrder("late ok 1", "gone lost 0", "quick error 1");
    assertThat(select("SELECT * FROM revisions")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReusedIdKeepsItsEarlierRecords(boolean oneBatch) {
    RequestRecord[] history = {
      bare("r", Status.OK, 0, 1), bare("r", Status.LOST, 0, 2), bare("r", Status.LOST, 0, 3),
      bare("r", Status.OK, 1, 4), bare("r", Status.OK, 0, 5), bare("r", Status.LOST, 0, 6)
    };
    if (oneBatch) {
      write(history);
    } else {
      Arrays.stream(history).forEach(this::write);
    }

    assertThat(store.requests("r"))
        .extracting(RequestRecord::finishMicros)
        .containsExactly(1L, 2L, 4L, 5L, 6L);
  }

  @Test
  void aRevisionOfARecordThatWasNeverStoredIsKept() {
    write(bare("r", Status.OK, 1, 1));

    assertThat(store.requests("r")).hasSize(1);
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
        "lone\uD83D",
        "\uDE42 lone, and longer than twelve");
  }

  @ParameterizedTest
  @MethodSource("awkwardText")
  void anyTextIsStoredAndFound(String text) {
    Batch batch =
        Samples.batch(
            request(
                text,
                new Identity(text, text, text, text, Map.of(text, text), text, text),
                NOON_MICROS,
                1,
                CHARGE),
            request("other"));
    batch.deadLetters.add(Samples.deadLetter(Fault.INVALID, text, new byte[0]));
    write(batch);
    reopen();

    String kept = new String(text.getBytes(UTF_8), UTF_8);
    assertThat(store.requests(text))
        .extracting(RequestRecord::identity)
        .containsExactly(new Identity(kept, kept, kept, kept, Map.of(kept, kept), kept, kept));
    assertThat(
            store
                .summary(new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of("tenant", text)))
                .groups())
        .extracting(Report.Group::key)
        .containsExactly(Map.of("model", kept, "tenant", kept));
  }

  @ParameterizedTest
  @ValueSource(
      longs = {0, Limits.MAX_TIME_MICROS, Limits.MAX_TIME_MICROS + Limits.MAX_DURATION_MICROS})
  void anyValidTimeIsStored(long micros) {
    write(request("r", ACME, micros, 1, CHARGE));

    assertThat(store.requests("r").get(0).finishMicros()).isEqualTo(micros);
    assertThat(total().lastMicros()).isEqualTo(micros);
  }

  @Test
  void moneyKeepsEveryDigit() throws SQLException {
    Charge charge = Samples.charge("1.4" + "0".repeat(58) + "2");
    write(request("a", ACME, NOON_MICROS, 1, charge), request("b", ACME, NOON_MICROS, 1, charge));

    String each = "0.0011817" + "0".repeat(55) + "15";
    assertThat(select("SELECT cost FROM requests UNION SELECT cost FROM usage_parts"))
        .containsExactly(each);
    assertThat(total().costs().get("USD"))
        .isEqualByComparingTo(new BigDecimal(each).multiply(BigDecimal.valueOf(2)));
  }

  @Test
  void usageLandsInTheColumnsThatNameIt() throws SQLException {
    write(request("r"));

    assertThat(
            select(
                "SELECT late, end_us - start_us, tenant, model, use_case, status, estimated, requests FROM usage_parts"))
        .containsExactly("true 10000000 acme llama null ok false 1");
    assertThat(select("SELECT COLUMNS('_tokens$') FROM usage_parts"))
        .containsExactly("900 100 50 4 1 200");
    assertThat(select("SELECT price_rule, currency, COLUMNS('_rate$'), cost FROM usage_parts"))
        .containsExactly("list USD 1.4 0.26 1.75 4.4 5 0.0011817");
  }

  @Test
  void theWindowTableHasEveryCounterAndMetricInOrder() throws SQLException {
    assertThat(select("SELECT name FROM pragma_table_info('window_parts') ORDER BY cid"))
        .endsWith(SummaryColumns.NAMES.toArray(String[]::new));
  }

  @Test
  void deadLettersKeepTheirBytesAndAreCountedByFault() throws SQLException {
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
                "SELECT reason, topic, log_partition, log_offset, origin, request_id, hex(payload), payload_bytes FROM dead_letters WHERE fault = 'malformed'"))
        .containsExactly("not JSON t.events 3 17 run.jsonl:9 r9 00FF41 4");
  }

  @Test
  void theQueriesInTheManualRun() throws Exception {
    write(
        request(
            "r",
            Samples.identity("llama", "acme", null, Map.of("version", "2")),
            NOON_MICROS,
            1,
            CHARGE));
    String manual =
        Files.readString(Path.of(System.getProperty("tachline.root"), "docs/storage.md"));
    List<String> queries =
        Pattern.compile("(?s)```sql\n(.*?)```")
            .matcher(manual)
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(queries).isNotEmpty();
    for (String query : queries) {
      assertThat(select(query)).as(query).isNotEmpty();
    }
  }
}
