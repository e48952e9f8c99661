package dev.tachline.flink.types;

import dev.tachline.topics.Destination;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes an {@link Outgoing}. */
public final class OutgoingSerializer extends ValueSerializer<Outgoing> {
  private static final long serialVersionUID = 1;
  private static final int POSITION = -1;
  private static final Destination[] DESTINATIONS = Destination.values();

  @Override
  @SuppressWarnings("EnumOrdinal") // Checkpoints are aligned, so these bytes are never saved.
  public void serialize(Outgoing value, DataOutputView out) throws IOException {
    if (value instanceof Outgoing.Position position) {
      out.writeByte(POSITION);
      out.writeInt(position.partition());
      out.writeLong(position.nextOffset());
    } else if (value instanceof Outgoing.Entry entry) {
      out.writeByte(entry.destination().ordinal());
      out.writeBoolean(entry.key() != null);
      if (entry.key() != null) {
        writeBytes(entry.key(), out);
      }
      writeBytes(entry.value(), out);
    }
  }

  @Override
  public Outgoing deserialize(DataInputView in) throws IOException {
    int kind = in.readByte();
    return kind == POSITION
        ? new Outgoing.Position(in.readInt(), in.readLong())
        : new Outgoing.Entry(
            DESTINATIONS[kind], in.readBoolean() ? readBytes(in) : null, readBytes(in));
  }

  @Override
  public TypeSerializerSnapshot<Outgoing> snapshotConfiguration() {
    return new Snapshot();
  }

  /** Format 1. */
  public static final class Snapshot extends FormatSnapshot<Outgoing> {
    public Snapshot() {
      super(1);
    }

    @Override
    public TypeSerializer<Outgoing> restoreSerializer() {
      return new OutgoingSerializer();
    }
  }
}
