package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.UsageKey;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

class OutputWireTest {
  private static final TokenCounts TOKENS = new TokenCounts(900, 500, 100, 9, 2);
  private static final Charge PRICED =
      new Charge(
          true,
          new Price(
              "llama",
              200L,
              "USD",
              new Rates(
                  new BigDecimal("1.40"),
                  new BigDecimal("1E-7"),
                  new BigDecimal("2"),
                  new BigDecimal("100"),
                  new BigDecimal("5"))));
  private static final String PRICE_JSON =
      "'billable':true,'price':{'rule':'llama','tier_above_input_tokens':200,'currency':'USD','input':'1.4','cached_input':'0.0000001','cache_write':'2','output':'100','reasoning':'5'},'cost':'0.00133000005'";
  private static final String TOKENS_JSON =
      "'input_tokens':900,'cached_input_tokens':500,'cache_write_tokens':100,'output_tokens':9,'reasoning_tokens':2";
  private static final List<ChunkRun> TIMELINE =
      List.of(
          new ChunkRun(0, 31L, new long[] {4, -5}, new int[] {1, 2, 3}),
          new ChunkRun(7, null, new long[0], null));

  private final LocalSchemaRegistry registry = LocalSchemaRegistry.inMemory();
  private final WireFormat wire = WireFormat.connect(registry, Topics.DEFAULT);

  @Test
  void registersEachSchemaUnderItsTopic() {
    assertThat(registry.subjects())
        .containsExactly(
            "tachline.alerts-value",
            "tachline.dead-letters-value",
            "tachline.events-value",
            "tachline.late-stages-value",
            "tachline.progress-value",
            "tachline.requests-value",
            "tachline.usage-value",
            "tachline.windows-value");
  }

  @Test
  void aRequestIsWhatItsSchemaSays() throws IOException {
    assertWire(
        wire.requests(),
        RecordSchema.REQUEST,
        request(Status.CANCELLED, Verdict.BAD, TIMELINE),
        """
        {'request_id':'r','revision':1,'model':'m','tenant':'t','node':'n','use_case':'u',
         'labels':{'a':'1','b':'2'},'parent_id':'p','trace_id':'x','status':'cancelled',
         'http_status':499,'error_type':'gone','arrival':10,'finish':90,'price_time':11,
         'incomplete':true,'clock_skew':false,'estimated':false,%s,'timed_tokens':7,'chunks':8,
         'answer_index':3,'ttft_us':21,'e2e_us':22,'tpot_us':23.5,'ttst_us':24,'max_gap_us':25,
         'ttfa_us':26,'stages_us':{'queue':5},'slo':'chat','verdict':'bad','missed':['ttft'],%s,
         'timeline':[{'index':0,'time':31,'gaps_us':[4,-5],'counts':[1,2,3]},
                     {'index':7,'time':null,'gaps_us':[],'counts':null}],
         'timeline_truncated':false}"""
            .formatted(TOKENS_JSON, PRICE_JSON));
  }

  @Test
  void whatIsUnknownStaysUnknown() throws IOException {
    var bare =
        new RequestRecord(
            "r",
            0,
            Identity.of(null, Attribution.NONE),
            Status.LOST,
            null,
            null,
            null,
            9,
            8,
            new Flags(false, false, true),
            TokenCounts.ZERO,
            null,
            null,
            null,
            Latency.UNKNOWN,
            Map.of(),
            List.of(),
            new Judgement("s", Verdict.BAD, List.of()),
            Charge.UNPRICED);

    assertWire(
        wire.requests(),
        RecordSchema.REQUEST,
        bare,
        "{'request_id':'r','model':'unknown','tenant':'unknown','status':'lost','finish':9,'price_time':8,'estimated':true,'slo':'s','verdict':'bad','billable':true}");
  }

  @Test
  void everyStatusVerdictAndFaultHasItsSymbol() throws IOException {
    for (Status status : Status.values()) {
      for (Verdict verdict : Verdict.values()) {
        GenericRecord read =
            GenericAvro.read(
                RecordSchema.REQUEST, wire.requests().encode(request(status, verdict, TIMELINE)));
        assertThat(read.get("status")).hasToString(status.key());
        assertThat(read.get("verdict")).hasToString(verdict.name().toLowerCase(Locale.ROOT));
      }
    }
    for (Fault fault : Fault.values()) {
      assertThat(
              GenericAvro.read(RecordSchema.DEAD_LETTER, wire.deadLetters().encode(letter(fault)))
                  .get("fault"))
          .hasToString(fault.key());
    }
  }

  @Test
  void aMillionChunksAreCutToTheirBeginning() throws IOException {
    long[] gaps = LongStream.range(0, 999_999).map(i -> 20_000 + i).toArray();
    int[] counts = IntStream.range(0, 1_000_000).toArray();

    ChunkRun kept = assertCut(List.of(new ChunkRun(0, 5L, gaps, counts))).get(0);

    assertThat(kept.chunks()).isGreaterThan(50_000);
    assertThat(kept.gapsMicros()).isEqualTo(Arrays.copyOf(gaps, kept.chunks() - 1));
    assertThat(kept.counts()).isEqualTo(Arrays.copyOf(counts, kept.chunks()));
  }

  @Test
  void aMillionHolesAreCutToo() throws IOException {
    List<ChunkRun> runs =
        IntStream.range(0, 1_000_000)
            .mapToObj(
                i ->
                    new ChunkRun(
                        2_000_000 + 2 * i,
                        Limits.MAX_TIME_MICROS,
                        new long[0],
                        new int[] {Integer.MAX_VALUE}))
            .toList();

    assertThat(assertCut(runs)).hasSizeGreaterThan(10_000);
  }

  @Test
  void aWindowCarriesEveryCountByNameAndItsPercentiles() throws IOException {
    Summary summary = new Summary();
    for (Count count : Count.values()) {
      summary.addCount(count, count.key().hashCode() % 1000 - 1000);
    }
    summary.addMissed("ttft", -1);
    summary.addCost("USD", new BigDecimal("-1E-9"));
    summary.cover(3, 4);
    Distribution samples = new Distribution();
    samples.addAll(LongStream.rangeClosed(0, 1000).map(i -> i * 1000).toArray());
    summary.mergeLatency(Metric.MAX_GAP, samples);
    summary.mergeStage("queue", samples);
    var part =
        new WindowPart(
            "w",
            true,
            new WindowKey(10, 20, Scope.NODE, "m", null, "u", "n", Map.of("a", "1"), "chat"),
            summary);

    byte[] bytes = wire.windows().encode(part);

    GenericRecord read = GenericAvro.read(RecordSchema.WINDOW, bytes);
    assertThat(GenericAvro.datum(read)).isEqualTo(Arrays.copyOfRange(bytes, 5, bytes.length));
    ObjectNode tree = (ObjectNode) GenericAvro.tree(read);
    JsonNode counts = tree.remove("counts");
    assertThat(Count.values())
        .allSatisfy(
            count -> assertThat(counts.get(count.key()).asLong()).isEqualTo(summary.count(count)));
    JsonNode gap = tree.remove("latency").get("max_gap");
    assertThat(tree.remove("stages").get("queue")).isEqualTo(gap);
    Map.of("count", 1001.0, "sum_us", 500_500_000.0, "min_us", 0.0, "max_us", 1e6)
        .forEach((name, exact) -> assertThat(gap.get(name).asDouble()).isEqualTo(exact));
    Map.of("p50_us", 5e5, "p90_us", 9e5, "p95_us", 9.5e5, "p99_us", 9.9e5, "p999_us", 9.99e5)
        .forEach(
            (name, exact) ->
                assertThat(gap.get(name).asDouble()).isCloseTo(exact, within(exact * 0.003)));
    assertThat(tree)
        .isEqualTo(
            GenericAvro.json(
                "{'id':'w','late':true,'start':10,'end':20,'scope':'node','model':'m','tenant':null,'use_case':'u','node':'n','labels':{'a':'1'},'slo':'chat','missed':{'ttft':-1},'costs':{'USD':'-0.000000001'},'first_time':3,'last_time':4}"));
    WindowPart back = wire.windows().decode(bytes);
    assertThat(back.key()).isEqualTo(part.key());
    assertThat(wire.windows().encode(back)).isEqualTo(bytes);
  }

  @Test
  void usageCarriesItsCostAndRates() throws IOException {
    var key = new UsageKey(10, 20, "t", "m", "u", Status.OK, true, PRICED);
    var takenBack = new UsagePart("id", true, key, -1, TOKENS.negate());

    assertWire(
        wire.usage(),
        RecordSchema.USAGE,
        new UsagePart("id", false, key, 3, TOKENS),
        "{'id':'id','start':10,'end':20,'tenant':'t','model':'m','use_case':'u','status':'ok','estimated':true,'requests':3,"
            + TOKENS_JSON
            + ","
            + PRICE_JSON
            + "}");
    assertThat(wire.usage().decode(wire.usage().encode(takenBack))).isEqualTo(takenBack);
  }

  @Test
  void progressIsWhatItsSchemaSays() throws IOException {
    assertWire(
        wire.progress(),
        RecordSchema.PROGRESS,
        new Progress(1, 2, new Tally(3, 4, 5), 6, 7, 8, 9),
        "{'partition':1,'clock':2,'accepted':3,'duplicate':4,'rejected':5,'rerouted':6,'expired':7,'spilled_parts':8,'open_requests':9}");
  }

  @Test
  void aDeadLetterIsWhatItsSchemaSays() throws IOException {
    byte[] bytes = wire.deadLetters().encode(letter(Fault.FUTURE));

    assertThat(GenericAvro.tree(GenericAvro.read(RecordSchema.DEAD_LETTER, bytes)))
        .isEqualTo(
            GenericAvro.json(
                "{'id':'d','fault':'future','reason':'why','received':1,'topic':'e','partition':2,'offset':3,'origin':'f:4','request_id':'r','payload':'abc','payload_bytes':5}"));
    assertThat(wire.deadLetters().decode(bytes))
        .usingRecursiveComparison()
        .isEqualTo(letter(Fault.FUTURE));
  }

  @Test
  void readsAnotherVersionOfARecord() throws IOException {
    Schema other =
        GenericAvro.schema(
            "{'type':'record','name':'dev.tachline.Progress','fields':[{'name':'added','type':'string'},{'name':'clock','type':'long'},{'name':'partition','type':'int'},{'name':'rejected','type':'long'}]}");
    byte[] datum =
        GenericAvro.datum(
            GenericAvro.record(other, "{'added':'x','clock':2,'partition':1,'rejected':5}"));

    assertThat(
            wire.progress()
                .decode(GenericAvro.framed(registry.register("other", other.toString()), datum)))
        .isEqualTo(new Progress(1, 2, new Tally(0, 0, 5), 0, 0, 0, 0));
  }

  @Test
  void aRecordIsStillReadOnceItsRegistryIsLost() throws IOException {
    Progress progress = new Progress(1, 2, new Tally(3, 4, 5), 6, 7, 8, 9);
    byte[] written = wire.progress().encode(progress);
    byte[] datum = Arrays.copyOfRange(written, 5, written.length);
    int unknownId = 999;
    int eventsId = 1;

    assertThat(wire.progress().decode(GenericAvro.framed(unknownId, datum))).isEqualTo(progress);
    assertThat(wire.progress().decode(GenericAvro.framed(eventsId, datum))).isEqualTo(progress);
    assertThatThrownBy(() -> wire.requests().decode(GenericAvro.framed(unknownId, datum)))
        .hasMessageContaining("the registry has no such record under schema id 999");
  }

  @Test
  void aStatusFromANewerVersionIsNotGuessedAt() throws IOException {
    Schema newer =
        new Schema.Parser()
            .parse(RecordSchema.USAGE.text().replace("\"lost\",", "\"lost\", \"paused\","));
    byte[] datum =
        GenericAvro.datum(
            GenericAvro.record(
                newer, "{'id':'i','start':1,'end':2,'tenant':'t','model':'m','status':'paused'}"));
    byte[] value = GenericAvro.framed(registry.register("newer", newer.toString()), datum);

    assertThatThrownBy(() -> wire.usage().decode(value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("newer Tachline");
  }

  @Test
  void aValueOfAnotherKindIsRefused() {
    assertThatThrownBy(() -> wire.usage().decode(wire.deadLetters().encode(letter(Fault.FUTURE))))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Cannot read a Usage record");
    assertThatThrownBy(() -> wire.usage().decode("{}".getBytes(UTF_8)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private List<ChunkRun> assertCut(List<ChunkRun> timeline) throws IOException {
    RequestRecord whole = request(Status.OK, Verdict.GOOD, timeline);
    byte[] bytes = wire.requests().encode(whole);
    RequestRecord back = wire.requests().decode(bytes);
    assertThat(bytes.length).isLessThan(400 * 1024);
    assertThat(GenericAvro.read(RecordSchema.REQUEST, bytes).get("timeline_truncated"))
        .isEqualTo(true);
    assertThat(back.latency()).isEqualTo(whole.latency());
    return back.timeline();
  }

  private static <T> void assertWire(Codec<T> codec, RecordSchema kind, T value, String json)
      throws IOException {
    byte[] bytes = codec.encode(value);
    assertThat(Arrays.copyOfRange(bytes, 5, bytes.length))
        .isEqualTo(GenericAvro.datum(GenericAvro.record(kind.parse(), json)));
    assertThat(codec.decode(bytes)).usingRecursiveComparison().isEqualTo(value);
  }

  private static DeadLetter letter(Fault fault) {
    return new DeadLetter("d", fault, "why", 1, "e", 2, 3, "f:4", "r", "abc".getBytes(UTF_8), 5);
  }

  private static RequestRecord request(Status status, Verdict verdict, List<ChunkRun> timeline) {
    return new RequestRecord(
        "r",
        1,
        new Identity("m", "t", "n", "u", Map.of("a", "1", "b", "2"), "p", "x"),
        status,
        499,
        "gone",
        10L,
        90,
        11,
        new Flags(true, false, false),
        TOKENS,
        7L,
        8,
        3,
        new Latency(21L, 22L, 23.5, 24L, 25L, 26L),
        Map.of("queue", 5L),
        timeline,
        new Judgement("chat", verdict, List.of("ttft")),
        PRICED);
  }
}
