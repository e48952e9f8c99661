package dev.tachline.flink.types;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes a {@link Parcel}. */
public final class ParcelSerializer extends ValueSerializer<Parcel> {
  private static final long serialVersionUID = 1;

  @Override
  public void serialize(Parcel value, DataOutputView out) throws IOException {
    out.writeInt(value.partition());
    writeBytes(value.bytes(), out);
  }

  @Override
  public Parcel deserialize(DataInputView in) throws IOException {
    return new Parcel(in.readInt(), readBytes(in));
  }

  @Override
  public TypeSerializerSnapshot<Parcel> snapshotConfiguration() {
    return new Snapshot();
  }

  /** Format 1. */
  public static final class Snapshot extends FormatSnapshot<Parcel> {
    public Snapshot() {
      super(1);
    }

    @Override
    public TypeSerializer<Parcel> restoreSerializer() {
      return new ParcelSerializer();
    }
  }
}
