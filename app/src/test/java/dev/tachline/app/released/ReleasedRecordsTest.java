package dev.tachline.app.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Message;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first release's topics, read with its registry, and its DuckDB file. */
class ReleasedRecordsTest {
  private static final long PAID_MICROS = Micros.of(Instant.parse("2021-03-02T10:00:00Z"));

  private static Path data;
  private static WireFormat wire;
  private static List<Release.TopicRecord> records;

  @BeforeAll
  static void open(@TempDir Path folder) throws Exception {
    data = Release.unpackInto(folder);
    LocalSchemaRegistry registry = LocalSchemaRegistry.open(data.resolve("registry"));
    assertThat(registry.subjects()).hasSize(8).contains("tachline.events-value");
    wire = WireFormat.connect(registry, Topics.DEFAULT);
    records = Release.records(Release.file(Release.RECORDS));
  }

  @Test
  void theDuckDbFileOpens() {
    ReleasedStore.assertIntact("jdbc:duckdb:" + data.resolve("tachline.duckdb"));
  }

  @Test
  void eventsAreRead() {
    List<Event> events =
        read("events", value -> value)
            .filter(value -> !new String(value, UTF_8).equals("{oops"))
            .map(value -> wire.decodeEvent(value, null))
            .toList();

    assertThat(only(Event.Heartbeat.class, events.stream())).isNotEmpty();
    assertThat(events).filteredOn(event -> !(event instanceof Event.Heartbeat)).hasSize(15);
    assertThat(only(Event.Tokens.class, events.stream()))
        .extracting(tokens -> tokens.requestId() + " " + tokens.gapsMicros()[0])
        .containsExactlyInAnyOrder("lost 10000", "running 30000", "busy 30000");
  }

  @Test
  void requestsAndTheirLateStagesAreRead() {
    List<RequestRecord> requests = read("requests", wire.requests()::decode).toList();

    assertThat(requests)
        .extracting(RequestRecord::requestId)
        .containsExactlyInAnyOrder(
            "paid", "erased", "lost", "holed", "rerouted", "recent", "pending");
    assertPaid(requests.stream().filter(each -> each.requestId().equals("paid")).findAny().get());
    assertThat(read("late-stages", wire.lateStages()::decode))
        .extracting(late -> late.requestId() + " " + late.stagesMicros().get("prefill"))
        .containsExactly("paid 130000");
  }

  @Test
  void windowsAndUsageAreRead() {
    Summary paid = new Summary();
    read("windows", wire.windows()::decode)
        .filter(part -> "gpu-1".equals(part.key().node()))
        .forEach(part -> paid.merge(part.summary()));

    assertThat(paid.requests()).isEqualTo(1);
    assertGapsOfPaid(paid.latency().get(Metric.ITL));
    assertThat(read("usage", wire.usage()::decode))
        .filteredOn(part -> "chat".equals(part.key().useCase()))
        .extracting(part -> part.key().charge().amountFor(part.tokens()).doubleValue())
        .containsExactly(2.8);
  }

  @Test
  void alertsDeadLettersAndProgressAreRead() {
    Alert alert = read("alerts", wire.alerts()::decode).findFirst().orElseThrow();

    assertThat(alert.kind()).isEqualTo(Alert.Kind.BUDGET_EXCEEDED);
    assertThat(alert.facts().amounts().get("spent")).isEqualByComparingTo("2");
    assertThat(read("dead-letters", wire.deadLetters()::decode))
        .extracting(letter -> List.of(letter.fault(), new String(letter.payload(), UTF_8)))
        .containsExactly(List.of(Fault.MALFORMED, "{oops"));
    assertThat(read("progress", wire.progress()::decode))
        .filteredOn(progress -> progress.partition() == 1)
        .last()
        .extracting(Progress::rerouted, Progress::openRequests)
        .containsExactly(1L, 1L);
  }

  @Test
  void internalMessagesAreRead() {
    assertThat(only(Delivery.class, read("internal.rerouted", Message::decode)))
        .extracting(delivery -> wire.decodeEvent(delivery.value(), null).requestId())
        .containsExactly("rerouted");

    Summary paid = new Summary();
    only(Message.Share.class, read("internal.partials", Message::decode))
        .filter(share -> "gpu-1".equals(share.partial().key().node()))
        .forEach(share -> paid.merge(share.partial().summary()));
    assertGapsOfPaid(paid.latency().get(Metric.ITL));

    assertThat(
            only(Digest.class, read("internal.reports", Report::decode))
                .flatMap(digest -> digest.spend().values().stream())
                .map(spend -> spend.amount().doubleValue()))
        .contains(2.0);
  }

  static void assertPaid(RequestRecord paid) {
    assertThat(paid.identity())
        .isEqualTo(
            new Identity("llama", "acme", "gpu-1", "chat", Map.of("version", "v1"), "p1", "t1"));
    assertThat(paid.finishMicros()).isEqualTo(PAID_MICROS + 700_000);
    assertThat(paid.latency().ttftMicros()).isEqualTo(250_000);
    assertThat(paid.tokens()).isEqualTo(new TokenCounts(1_000_000, 200_000, 0, 100_000, 0));
    assertThat(paid.timeline().get(0).gapsMicros()).containsExactly(20_000, 21_000, 409_000);
    assertThat(paid.judgement().slo()).isEqualTo("chat");
    assertThat(paid.cost()).isEqualByComparingTo("2.8");
  }

  static void assertGapsOfPaid(Distribution gaps) {
    assertThat(gaps.count()).isEqualTo(3);
    assertThat(gaps.quantilesMicros(0.5)[0]).isCloseTo(21_000, withinPercentage(0.3));
  }

  private static <T> Stream<T> read(String topic, Function<byte[], T> decoder) {
    return records.stream()
        .filter(record -> record.topic().equals("tachline." + topic))
        .map(record -> decoder.apply(record.value()));
  }

  private static <T> Stream<T> only(Class<T> kind, Stream<?> all) {
    return all.filter(kind::isInstance).map(kind::cast);
  }
}
