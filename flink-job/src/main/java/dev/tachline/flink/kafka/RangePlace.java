package dev.tachline.flink.kafka;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.topics.range.Offsets;
import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** How far each partition of a range has been read. */
public record RangePlace(List<Long> nextOffsets) implements SourceSplit {
  @Override
  public String splitId() {
    return "range";
  }

  static final class Serializer implements SimpleVersionedSerializer<RangePlace> {
    /** The bytes begin with a version of their own. */
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(RangePlace place) {
      StateWriter out = new StateWriter();
      Offsets.write(out, place.nextOffsets());
      return out.toBytes();
    }

    @Override
    public RangePlace deserialize(int version, byte[] bytes) {
      return new RangePlace(StateReader.read(bytes, Offsets::read));
    }
  }
}
