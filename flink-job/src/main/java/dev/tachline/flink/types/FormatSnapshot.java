package dev.tachline.flink.types;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Tells a savepoint which format a serializer wrote. The savepoint holds the name of the subclass,
 * so that must never change.
 */
public abstract class FormatSnapshot<T> implements TypeSerializerSnapshot<T> {
  private final int version;

  FormatSnapshot(int version) {
    this.version = version;
  }

  @Override
  public final int getCurrentVersion() {
    return version;
  }

  @Override
  public final void writeSnapshot(DataOutputView out) {}

  @Override
  public final void readSnapshot(int written, DataInputView in, ClassLoader classes)
      throws IOException {
    if (written != version) {
      throw new IOException(
          "Saved state is in format %d of %s, and this version reads format %d. Run the Tachline that wrote it, or a newer one."
              .formatted(written, getClass().getName(), version));
    }
  }

  @Override
  public final TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(
      TypeSerializerSnapshot<T> old) {
    return getClass().isInstance(old)
        ? TypeSerializerSchemaCompatibility.compatibleAsIs()
        : TypeSerializerSchemaCompatibility.incompatible();
  }
}
