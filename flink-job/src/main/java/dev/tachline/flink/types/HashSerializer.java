package dev.tachline.flink.types;

import dev.tachline.core.assembly.RequestHash;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes the hash of a request id, which keys saved state. */
public final class HashSerializer extends ValueSerializer<RequestHash> {
  private static final long serialVersionUID = 1;

  @Override
  public void serialize(RequestHash value, DataOutputView out) throws IOException {
    out.writeLong(value.high());
    out.writeLong(value.low());
  }

  @Override
  public RequestHash deserialize(DataInputView in) throws IOException {
    return new RequestHash(in.readLong(), in.readLong());
  }

  @Override
  public int getLength() {
    return 2 * Long.BYTES;
  }

  @Override
  public TypeSerializerSnapshot<RequestHash> snapshotConfiguration() {
    return new Snapshot();
  }

  /** Format 1. */
  public static final class Snapshot extends FormatSnapshot<RequestHash> {
    public Snapshot() {
      super(1);
    }

    @Override
    public TypeSerializer<RequestHash> restoreSerializer() {
      return new HashSerializer();
    }
  }
}
