package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import dev.tachline.schemas.wire.Codec;
import dev.tachline.schemas.wire.RecordSchema;
import dev.tachline.schemas.wire.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** The values on Kafka's topics. */
final class WireTargets {
  private static final int PER_BYTE = 1000;
  private static final WireFormat WIRE = Engine.WIRE;
  private static final byte[] FOREIGN_ID = {0, 0, 0, 0, 99};

  private WireTargets() {}

  /** A registry that has one schema of someone else's, whatever its text. */
  private static final class OneMore implements SchemaRegistry {
    private final SchemaRegistry own = LocalSchemaRegistry.inMemory();
    private String foreign;

    @Override
    public int register(String subject, String schema) {
      return own.register(subject, schema);
    }

    @Override
    public Optional<SchemaText> findById(int id) {
      return Optional.of(SchemaText.avro(foreign));
    }

    @Override
    public Optional<SchemaText> findByGuid(UUID guid) {
      return findById(0);
    }
  }

  static Target events() {
    return new Target(
        Seeds.events().stream().map(WIRE::encodeEvent).toList(),
        ByteMutations::varints,
        PER_BYTE,
        List.of(InvalidEventException.class),
        input -> {
          Event event = WIRE.decodeEvent(input, null);
          return () -> Downstream.check(List.of(event));
        });
  }

  /** An input is the writer's schema, a line break, and the datum. */
  static Target foreignEvents() {
    var registry = new OneMore();
    WireFormat wire = WireFormat.connect(registry, Topics.DEFAULT);
    List<byte[]> lines = Seeds.lines("foreign-events.jsonl");
    List<byte[]> seeds = new ArrayList<>();
    for (int i = 0; i < lines.size(); i += 2) {
      seeds.add(
          Seeds.joined(lines.get(i), new byte[] {'\n'}, datum(lines.get(i), lines.get(i + 1))));
    }
    return new Target(
        seeds,
        WireTargets::mutateSchemaOrDatum,
        PER_BYTE,
        List.of(InvalidEventException.class),
        input -> {
          int end = schemaEnd(input);
          registry.foreign = new String(input, 0, end, UTF_8);
          // Schemas are cached by their id, so each text needs its own.
          UUID guid = UUID.nameUUIDFromBytes(Arrays.copyOf(input, end));
          ByteBuffer header = ByteBuffer.allocate(17).put((byte) 1);
          header.putLong(guid.getMostSignificantBits()).putLong(guid.getLeastSignificantBits());
          byte[] datum = Arrays.copyOfRange(input, Math.min(end + 1, input.length), input.length);
          Event event = wire.decodeEvent(datum, header.array());
          return () -> Downstream.check(List.of(event));
        });
  }

  /** The first byte picks the kind of record that is expected. Half come from a newer version. */
  static Target records() {
    var registry = new OneMore();
    WireFormat wire = WireFormat.connect(registry, Topics.DEFAULT);
    List<Codec<?>> codecs =
        List.of(
            wire.requests(),
            wire.lateStages(),
            wire.windows(),
            wire.usage(),
            wire.alerts(),
            wire.deadLetters(),
            wire.progress());
    List<RecordSchema> schemas =
        List.of(
            RecordSchema.REQUEST,
            RecordSchema.LATE_STAGES,
            RecordSchema.WINDOW,
            RecordSchema.USAGE,
            RecordSchema.ALERT,
            RecordSchema.DEAD_LETTER,
            RecordSchema.PROGRESS);
    List<String> newer =
        schemas.stream()
            .map(
                each ->
                    each.text()
                        .replaceFirst(
                            "\"fields\": *\\[", "$0{\"name\":\"added\",\"type\":\"long\"},"))
            .toList();
    List<Integer> ids =
        schemas.stream()
            .map(each -> registry.register(each.subject(Topics.DEFAULT), each.text()))
            .toList();
    List<byte[]> seeds = new ArrayList<>();
    for (byte[] value : published()) {
      byte[] kind = {(byte) ids.indexOf(ByteBuffer.wrap(value).getInt(1))};
      seeds.add(Seeds.joined(kind, value));
      seeds.add(
          Seeds.joined(
              kind,
              FOREIGN_ID,
              new byte[1],
              Arrays.copyOfRange(value, FOREIGN_ID.length, value.length)));
    }
    return new Target(
        seeds,
        ByteMutations::varints,
        PER_BYTE,
        List.of(IllegalArgumentException.class),
        input -> {
          int kind = input.length == 0 ? 0 : Math.floorMod(input[0], codecs.size());
          registry.foreign = newer.get(kind);
          return readAndUse(
              codecs.get(kind), Arrays.copyOfRange(input, Math.min(1, input.length), input.length));
        });
  }

  private static <T> Target.Checks readAndUse(Codec<T> codec, byte[] value) {
    T record = codec.decode(value);
    return () -> {
      byte[] again = codec.encode(record);
      assertThat(codec.encode(codec.decode(again))).isEqualTo(again);
    };
  }

  private static List<byte[]> published() {
    var engine = new Engine();
    engine.beat(1);
    Seeds.events().forEach(engine::accept);
    engine.beat(2);
    var facts =
        new Facts(
            "Over budget.",
            Map.of("share", 1.5),
            Map.of("spent", new BigDecimal("12.50")),
            "USD",
            Map.of("acme", 3L),
            1,
            "errors",
            "Many failed.");
    engine.alert(
        new Alert(
            "a1",
            Alert.Kind.BUDGET_EXCEEDED,
            Alert.Severity.PAGE,
            new Subject("2026-03", "m", "n1", "acme"),
            Seeds.NOW_MICROS,
            new Alert.Resolution(Seeds.NOW_MICROS, false),
            facts));
    engine.published.add(
        WIRE.deadLetters()
            .encode(
                new DeadLetter(
                    "d1",
                    Fault.INVALID,
                    "Bad.",
                    Seeds.NOW_MICROS,
                    "events",
                    1,
                    2,
                    "file",
                    "r1",
                    new byte[] {'{'},
                    1)));
    return engine.published;
  }

  private static byte[] mutateSchemaOrDatum(byte[] input, byte[] other, Random random) {
    byte[] schema = Arrays.copyOf(input, schemaEnd(input));
    byte[] datum = Arrays.copyOfRange(input, schema.length, input.length);
    return random.nextBoolean()
        ? Seeds.joined(
            TextMutations.any(schema, Arrays.copyOf(other, schemaEnd(other)), random), datum)
        : Seeds.joined(schema, ByteMutations.varints(datum, datum, random));
  }

  private static int schemaEnd(byte[] input) {
    int end = new String(input, ISO_8859_1).indexOf('\n');
    return end < 0 ? input.length : end;
  }

  /** Avro's own library writes it. */
  private static byte[] datum(byte[] schemaText, byte[] json) {
    Schema schema = new Schema.Parser().parse(new String(schemaText, UTF_8));
    var bytes = new ByteArrayOutputStream();
    try {
      Object value =
          new GenericDatumReader<>(schema)
              .read(null, DecoderFactory.get().jsonDecoder(schema, new String(json, UTF_8)));
      new GenericDatumWriter<>(schema)
          .write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
