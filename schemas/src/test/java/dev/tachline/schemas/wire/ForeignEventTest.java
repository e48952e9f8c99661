package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Status;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ForeignEventTest {
  private static final String TOKENS =
      "{'type':'tokens','request_id':'r','time':1772445600250,'index':3,'gaps_us':[7,8]}";

  private final LocalSchemaRegistry registry = LocalSchemaRegistry.inMemory();
  private final WireFormat wire = WireFormat.connect(registry, Topics.DEFAULT);

  @ParameterizedTest
  @MethodSource("dev.tachline.schemas.wire.EventWireTest#events")
  void aNewerSchemaInAnotherOrderReadsTheSame(String json) throws IOException {
    List<Schema.Field> fields = new ArrayList<>();
    RecordSchema.EVENT
        .parse()
        .getFields()
        .forEach(field -> fields.add(0, new Schema.Field(field, field.schema())));
    fields.add(
        5,
        new Schema.Field(
            "added",
            GenericAvro.schema("{'type':'map','values':{'type':'array','items':'double'}}"),
            "",
            Map.of("k", List.of(1.5))));
    Schema newer = Schema.createRecord("Event", "", "dev.tachline", false, fields);

    assertThat(decode(newer, json)).usingRecursiveComparison().isEqualTo(EventWireTest.parse(json));
  }

  @Test
  void aProducersOwnSchemaIsReadByFieldName() throws IOException {
    Schema own =
        mine(
            "{'name':'time','type':'string'},{'name':'prompt','type':'string'},{'name':'index','type':'long'},{'name':'gaps_us','type':{'type':'array','items':'int'}},{'name':'counts','type':{'type':'array','items':'int'}},{'name':'model','type':'string'}");

    Event event =
        decode(
            own,
            "{'type':'tokens','request_id':'r','time':'2026-03-02T10:00:00.25Z','prompt':'hi','index':3,'gaps_us':[7,8],'counts':[],'model':''}");

    assertThat(event).usingRecursiveComparison().isEqualTo(EventWireTest.parse(TOKENS));
  }

  @Test
  void symbolsMayBeUpperCaseAndLabelsARecord() throws IOException {
    Schema own =
        mine(
            "{'name':'time','type':'double'},{'name':'chunks','type':'int'},{'name':'status','type':{'type':'enum','name':'S','symbols':['OK','ERROR']}},{'name':'labels','type':{'type':'record','name':'L','fields':[{'name':'gpu','type':'string'}]}}");

    var end =
        (Event.End)
            decode(
                own,
                "{'type':'end','request_id':'r','time':1772445600.5,'chunks':1,'status':'ERROR','labels':{'gpu':'h100'}}");

    assertThat(end.timeMicros()).isEqualTo(1772445600500000L);
    assertThat(end.outcome().status()).isEqualTo(Status.ERROR);
    assertThat(end.attribution().labels()).isEqualTo(Map.of("gpu", "h100"));
  }

  @ParameterizedTest
  @CsvSource({"millis, 5000000", "micros, 5000", "nanos, 5"})
  void aStatedUnitBeatsTheSizeOfTheNumber(String unit, long micros) throws IOException {
    Schema own =
        mine(
            "{'name':'index','type':'int'},{'name':'time','type':{'type':'long','logicalType':'timestamp-"
                + unit
                + "'}}");

    assertThat(decode(own, "{'type':'tokens','request_id':'r','index':0,'time':5000}").timeMicros())
        .isEqualTo(micros);
  }

  @Test
  void aSchemaWithoutARequiredFieldIsRejectedByName() {
    assertThatThrownBy(() -> decode(mine("{'name':'index','type':'int'}"), TOKENS))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("time is missing");
  }

  @Test
  void theSchemaMayBeNamedByIdOrGuidInThePrefixOrTheHeader() {
    Event event = EventWireTest.parse(TOKENS);
    byte[] framed = wire.encodeEvent(event);
    byte[] datum = Arrays.copyOfRange(framed, 5, framed.length);
    UUID guid = registry.versions("tachline.events-value").get(0).guid();
    byte[] byGuid =
        ByteBuffer.allocate(17)
            .put((byte) 1)
            .putLong(guid.getMostSignificantBits())
            .putLong(guid.getLeastSignificantBits())
            .array();

    assertThat(
            List.of(
                wire.decodeEvent(datum, Arrays.copyOf(framed, 5)),
                wire.decodeEvent(datum, byGuid),
                wire.decodeEvent(framed, new byte[0]),
                wire.decodeEvent(
                    ByteBuffer.allocate(17 + datum.length).put(byGuid).put(datum).array(), null)))
        .allSatisfy(read -> assertThat(read).usingRecursiveComparison().isEqualTo(event));
    assertThatThrownBy(() -> wire.decodeEvent(datum, new byte[] {7, 7}))
        .isInstanceOf(InvalidEventException.class);
  }

  @Test
  void aSchemaCannotMakeASmallValueCostly() {
    Schema endless =
        GenericAvro.schema("{'type':'record','name':'R','fields':[{'name':'self','type':'R'}]}");
    Schema nulls = mine("{'name':'x','type':{'type':'array','items':'null'}}");
    byte[] blocks = HexFormat.of().parseHex("0000" + "80f104".repeat(50_000));

    assertThatThrownBy(() -> decode(endless, new byte[1]))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("nested");
    assertThatThrownBy(() -> decode(nulls, blocks))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("more values than it has bytes");
    assertThatThrownBy(() -> decode(GenericAvro.schema("'string'"), new byte[1]))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("not a record");
  }

  @Test
  void anOutageIsNotARejection() {
    WireFormat cutOff =
        withLookUp(
            id -> {
              throw new RegistryUnavailableException("down");
            });

    assertThatThrownBy(() -> cutOff.decodeEvent(GenericAvro.framed(77, new byte[1]), null))
        .isInstanceOf(RegistryUnavailableException.class);
    assertThat(cutOff.decodeEvent(wire.encodeEvent(new Event.Heartbeat(9)), null))
        .isEqualTo(new Event.Heartbeat(9));
  }

  @Test
  void jsonSchemaValuesAreReadAndProtobufIsRejected() {
    WireFormat mixed =
        withLookUp(id -> new SchemaText(id == 70 ? "JSON" : "PROTOBUF", "", List.of()));
    byte[] json = TOKENS.replace('\'', '"').getBytes(UTF_8);

    assertThat(mixed.decodeEvent(GenericAvro.framed(70, json), null).requestId()).isEqualTo("r");
    assertThatThrownBy(() -> mixed.decodeEvent(GenericAvro.framed(71, json), null))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("PROTOBUF");
  }

  @Test
  void aSchemaMayReferToOthers() throws IOException {
    String kind = "{'type':'enum','name':'Kind','symbols':['tokens']}";
    String event =
        "{'type':'record','name':'E','fields':[{'name':'type','type':%s},{'name':'request_id','type':'string'},{'name':'time','type':'long'},{'name':'index','type':'int'}]}";
    WireFormat linked =
        withLookUp(
            id ->
                new SchemaText(
                    "AVRO",
                    event.formatted("'Kind'").replace('\'', '"'),
                    List.of(kind.replace('\'', '"'))));
    byte[] datum =
        GenericAvro.datum(GenericAvro.record(GenericAvro.schema(event.formatted(kind)), TOKENS));

    assertThat(linked.decodeEvent(GenericAvro.framed(70, datum), null))
        .isInstanceOf(Event.Tokens.class);
  }

  private WireFormat withLookUp(IntFunction<SchemaText> lookUp) {
    return WireFormat.connect(
        new SchemaRegistry() {
          @Override
          public int register(String subject, String schema) {
            return registry.register(subject, schema);
          }

          @Override
          public Optional<SchemaText> findById(int id) {
            return Optional.of(lookUp.apply(id));
          }

          @Override
          public Optional<SchemaText> findByGuid(UUID guid) {
            return Optional.empty();
          }
        },
        Topics.DEFAULT);
  }

  private static Schema mine(String fields) {
    return GenericAvro.schema(
        "{'type':'record','name':'Mine','namespace':'com.example','fields':[{'name':'type','type':'string'},{'name':'request_id','type':'string'},"
            + fields
            + "]}");
  }

  private Event decode(Schema schema, String json) throws IOException {
    return decode(schema, GenericAvro.datum(GenericAvro.record(schema, json)));
  }

  private Event decode(Schema schema, byte[] datum) {
    int id = registry.register("subject-" + registry.subjects().size(), schema.toString());
    return wire.decodeEvent(GenericAvro.framed(id, datum), null);
  }
}
