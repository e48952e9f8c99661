package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.json.EventJson;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventWireTest {
  private static final Schema SCHEMA = RecordSchema.EVENT.parse();
  private static final int ID = 1;

  private final WireFormat wire =
      WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT);

  static Stream<String> events() {
    String head = "'request_id':'r-é😀','time':1772445600250001";
    String who =
        ",'model':'m','tenant':'t','node':'n','use_case':'u','labels':{'b':'2','a':'1'},'parent_id':'p','trace_id':'x'";
    String outcome =
        ",'http_status':499,'error_type':'gone','input_tokens':900,'cached_input_tokens':500,'cache_write_tokens':100,'output_tokens':9,'reasoning_tokens':2,'timed_tokens':7,'answer_index':1,'estimated':true,'billable':false,'stages_us':{'queue':5,'prefill':6}";
    return Stream.concat(
        Stream.of(
            "{'type':'heartbeat','request_id':'heartbeat','time':1772445600250001}",
            "{'type':'start'," + head + ",'model':'m'}",
            "{'type':'start'," + head + who + ",'input_tokens':3,'stages_us':{'queue':5}}",
            "{'type':'tokens'," + head + ",'index':0}",
            "{'type':'tokens'," + head + ",'index':70,'gaps_us':[0,9000000000],'counts':[1,0,3]}",
            "{'type':'end'," + head + ",'chunks':0}",
            "{'type':'request'," + head + ",'model':'m'}",
            "{'type':'request'," + head + ",'model':'m','gaps_us':[]}",
            "{'type':'request',"
                + head
                + who
                + outcome
                + ",'ttft_us':11,'e2e_us':22,'gaps_us':[4],'counts':[3,4]}"),
        Stream.of("error", "cancelled", "throttled", "invalid")
            .map(
                status ->
                    "{'type':'end',"
                        + head
                        + who
                        + outcome
                        + ",'chunks':4,'status':'"
                        + status
                        + "'}"));
  }

  @ParameterizedTest
  @MethodSource("events")
  void writesTheBytesThatAvroMakesOfTheJsonEvent(String json) throws IOException {
    assertThat(wire.encodeEvent(parse(json))).isEqualTo(avro(json));
  }

  @ParameterizedTest
  @MethodSource("events")
  void readsAvroAsItReadsJson(String json) throws IOException {
    assertThat(wire.decodeEvent(avro(json), null))
        .usingRecursiveComparison()
        .isEqualTo(parse(json));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "1772445600, 1772445600000000",
        "1772445600250, 1772445600250000",
        "1772445600250001999, 1772445600250001",
        "99999999999, 99999999999000000",
        "100000000000, 100000000000000",
        "1772445600.25, 1772445600250000",
        "1772445600.000001, 1772445600000001",
        "'2026-03-02T11:00:00.25+01:00', 1772445600250000"
      })
  void takesEverySpellingOfTime(String time, long micros) throws IOException {
    byte[] value = avro("{'type':'tokens','request_id':'r','index':0,'time':" + time + "}");

    assertThat(wire.decodeEvent(value, null).timeMicros()).isEqualTo(micros);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        0,
        1,
        1_000_001,
        99_999_999_999_999L,
        100_000_000_000_000L,
        100_000_000_000_000_000L,
        Limits.MAX_TIME_MICROS
      })
  void everyTimeComesBackAsWritten(long micros) {
    assertThat(wire.decodeEvent(wire.encodeEvent(new Event.Heartbeat(micros)), null).timeMicros())
        .isEqualTo(micros);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'type':'tokens','time':1 | index is missing",
        "'type':'end','time':1 | chunks is missing",
        "'type':'start','time':1 | model is missing",
        "'type':'unknown','time':1 | type",
        "'type':'end','time':1,'chunks':1,'status':'unknown' | status",
        "'type':'tokens','time':-5,'index':0 | time (-5)",
        "'type':'tokens','time':'noon','index':0 | noon",
        "'type':'tokens','time':1,'index':0,'gaps_us':[-3] | gaps_us[0] (-3)",
        "'type':'tokens','time':1,'index':2000000000 | index (2000000000)"
      })
  void aBrokenRuleIsNamed(String fields, String reason) throws IOException {
    assertRejected(avro("{'request_id':'r'," + fields + "}"), Fault.INVALID, reason);
  }

  @Test
  void fieldsOfOtherTypesAreIgnored() throws IOException {
    byte[] value =
        avro(
            "{'type':'tokens','request_id':'r','time':1,'index':2,'chunks':-1,'output_tokens':-1}");

    assertThat(((Event.Tokens) wire.decodeEvent(value, null)).index()).isEqualTo(2);
  }

  @Test
  void readsArraysWrittenInSizedBlocks() throws IOException {
    long[] gaps = LongStream.range(0, 5000).toArray();
    String json =
        "{'type':'tokens','request_id':'r','time':1,'index':0,'gaps_us':"
            + Arrays.toString(gaps)
            + "}";
    var bytes = new ByteArrayOutputStream();
    BinaryEncoder blocks =
        new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(SCHEMA).write(GenericAvro.record(SCHEMA, json), blocks);
    blocks.flush();

    Event event = wire.decodeEvent(GenericAvro.framed(ID, bytes.toByteArray()), null);

    assertThat(((Event.Tokens) event).gapsMicros()).isEqualTo(gaps);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \r\n\t", "\uFEFF", "\uFEFF "})
  void readsPlainJson(String lead) {
    byte[] value =
        (lead + "{\"type\":\"tokens\",\"request_id\":\"r\",\"time\":7,\"index\":0}\n")
            .getBytes(UTF_8);

    assertThat(wire.decodeEvent(value, null).timeMicros()).isEqualTo(7_000_000);
  }

  @ParameterizedTest
  @CsvSource({
    "0000000001 02 feffffff0f, claims a length of 2147483647",
    "0000000001 02 01, claims a length of -1",
    "0000000001 02 0272 0002 0200 02 feffffff0f, claims a length of 2147483647",
    "0000000001 02 0272 0002 0200 02 ffffffffffffffffff01 00, claims a length",
    "0000000001 02 02ff, not UTF-8",
    "0000000001 7e, picks number 63",
    "00000001, schema id",
    "0000000063 00, no schema id 99",
  })
  void damageIsMalformed(String hex, String reason) {
    assertRejected(HexFormat.of().parseHex(hex.replace(" ", "")), Fault.MALFORMED, reason);
  }

  @Test
  void noValueIsMalformed() {
    assertRejected(null, Fault.MALFORMED, "no value");
    assertRejected(new byte[0], Fault.MALFORMED, "no value");
  }

  @ParameterizedTest
  @MethodSource("events")
  void aValueCutShortOrRunningOnIsMalformed(String json) throws IOException {
    byte[] whole = avro(json);

    for (int length = 1; length < whole.length; length++) {
      assertRejected(Arrays.copyOf(whole, length), Fault.MALFORMED, "Avro");
    }
    assertRejected(Arrays.copyOf(whole, whole.length + 2), Fault.MALFORMED, "2 bytes follow");
  }

  @ParameterizedTest
  @MethodSource("events")
  void randomDamageIsReadOrRejectedAndNothingElse(String json) throws IOException {
    byte[] whole = avro(json);
    Random random = new Random(json.hashCode());
    int rejected = 0;

    for (int round = 0; round < 3000; round++) {
      byte[] damaged = whole.clone();
      for (int hit = 0; hit <= round % 3; hit++) {
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(round % 2 == 0 ? 256 : 8);
      }
      try {
        wire.decodeEvent(damaged, null);
      } catch (InvalidEventException e) {
        rejected++;
      }
    }

    assertThat(rejected).isBetween(1, 2999);
  }

  private void assertRejected(byte[] value, Fault fault, String reason) {
    var thrown =
        catchThrowableOfType(InvalidEventException.class, () -> wire.decodeEvent(value, null));
    assertThat(thrown).hasMessageContaining(reason);
    assertThat(thrown.fault()).isEqualTo(fault);
  }

  private static byte[] avro(String json) throws IOException {
    return GenericAvro.framed(ID, GenericAvro.datum(GenericAvro.record(SCHEMA, json)));
  }

  static Event parse(String singleQuoted) {
    return EventJson.parse(singleQuoted.replace('\'', '"').getBytes(UTF_8));
  }

  @Test
  void aFloodOfNamesThatAreReadTwiceKeepsEachItsOwn() {
    for (int i = 0; i < 60_000; i++) {
      Event start =
          new Event.Start(
              "r",
              1_780_000_000_000_000L,
              Attribution.of("m", "tenant-" + i % 30_000),
              null,
              Map.of());

      assertThat(wire.decodeEvent(wire.encodeEvent(start), null).equals(start)).isTrue();
    }
  }
}
