package dev.tachline.flink.types;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Mark;
import dev.tachline.core.join.Message;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes an {@link Arrival}, which happens only if operator chaining is turned off. */
public final class ArrivalSerializer extends ValueSerializer<Arrival> {
  private static final long serialVersionUID = 1;

  @Override
  public void serialize(Arrival value, DataOutputView out) throws IOException {
    StateWriter fields = new StateWriter();
    value.delivery().write(fields);
    Mark mark = value.mark();
    fields.flag(mark != null);
    if (mark != null) {
      fields.text(mark.fault());
      fields.optionalText(mark.reason());
      fields.optionalText(mark.origin());
      fields.optionalText(mark.size());
    }
    writeBytes(fields.toBytes(), out);
  }

  @Override
  public Arrival deserialize(DataInputView in) throws IOException {
    StateReader fields = new StateReader(readBytes(in));
    return new Arrival(
        (Delivery) Message.read(fields),
        fields.flag()
            ? new Mark(
                fields.text(), fields.optionalText(), fields.optionalText(), fields.optionalText())
            : null);
  }

  @Override
  public TypeSerializerSnapshot<Arrival> snapshotConfiguration() {
    return new Snapshot();
  }

  /** Format 1. */
  public static final class Snapshot extends FormatSnapshot<Arrival> {
    public Snapshot() {
      super(1);
    }

    @Override
    public TypeSerializer<Arrival> restoreSerializer() {
      return new ArrivalSerializer();
    }
  }
}
