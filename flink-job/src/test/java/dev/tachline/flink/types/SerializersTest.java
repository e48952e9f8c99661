package dev.tachline.flink.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Mark;
import dev.tachline.topics.Destination;
import java.io.IOException;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SerializersTest {
  private static final byte[] BYTES = {1, 2, -3};

  static Stream<Object[]> values() {
    Delivery plain = new Delivery(3, 1L << 40, 17, BYTES, null);
    return Stream.of(
        new Object[] {new ParcelSerializer(), new Parcel(7, BYTES)},
        new Object[] {new HashSerializer(), new RequestHash(-1, 2)},
        new Object[] {new ArrivalSerializer(), new Arrival(plain, null)},
        new Object[] {
          new ArrivalSerializer(),
          new Arrival(
              new Delivery(0, 0, 0, new byte[0], BYTES), new Mark("invalid", "why", null, "9"))
        },
        new Object[] {new OutgoingSerializer(), new Outgoing.Position(2, 1L << 40)},
        new Object[] {
          new OutgoingSerializer(), new Outgoing.Entry(Destination.REPORTS, null, BYTES)
        },
        new Object[] {
          new OutgoingSerializer(), new Outgoing.Entry(Destination.PROGRESS, BYTES, new byte[0])
        });
  }

  @ParameterizedTest
  @MethodSource("values")
  <T> void theSerializerInASavepointReadsWhatWasWritten(TypeSerializer<T> serializer, T value)
      throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(64);
    TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
    serializer.serialize(value, out);

    DataInputDeserializer in = new DataInputDeserializer(out.getCopyOfBuffer());
    TypeSerializerSnapshot<T> saved =
        TypeSerializerSnapshot.readVersionedSnapshot(in, getClass().getClassLoader());

    assertThat(
            serializer.snapshotConfiguration().resolveSchemaCompatibility(saved).isCompatibleAsIs())
        .isTrue();
    assertThat(saved.restoreSerializer().deserialize(in))
        .usingRecursiveComparison()
        .isEqualTo(value);
    assertThat(in.available()).isZero();
  }

  @Test
  void whatSavepointsHoldOfAHashNeverChanges() throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(16);
    new HashSerializer().serialize(new RequestHash(1, -2), out);

    assertThat(HexFormat.of().formatHex(out.getCopyOfBuffer()))
        .isEqualTo("0000000000000001fffffffffffffffe");
    assertThat(new HashSerializer().snapshotConfiguration().getClass().getName())
        .isEqualTo("dev.tachline.flink.types.HashSerializer$Snapshot");
  }

  @Test
  void aNewerFormatIsRefusedWithAdvice() {
    assertThatThrownBy(
            () -> new HashSerializer.Snapshot().readSnapshot(2, new DataInputDeserializer(), null))
        .hasMessageContaining("format 2")
        .hasMessageContaining("newer");
  }
}
