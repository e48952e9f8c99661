package dev.tachline.flink.kafka;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.flink.plan.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** What the output's one writer keeps in a checkpoint. */
public record WriterState(Receipt receipt, List<KafkaWriterState> kafka) {
  record Serializer(SimpleVersionedSerializer<KafkaWriterState> kafka)
      implements SimpleVersionedSerializer<WriterState> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(WriterState state) throws IOException {
      StateWriter out = new StateWriter();
      out.bytes(state.receipt().encode());
      out.number(kafka.getVersion());
      out.number(state.kafka().size());
      for (KafkaWriterState each : state.kafka()) {
        out.bytes(kafka.serialize(each));
      }
      return out.toBytes();
    }

    @Override
    public WriterState deserialize(int version, byte[] bytes) throws IOException {
      if (version != getVersion()) {
        throw new IOException(
            "The output's saved state is in format "
                + version
                + ". Run the Tachline that wrote it, or a newer one.");
      }
      StateReader in = new StateReader(bytes);
      Receipt receipt = Receipt.decode(in.bytes());
      int kafkaVersion = in.integer();
      List<KafkaWriterState> states = new ArrayList<>();
      for (int left = in.length(); left > 0; left--) {
        states.add(kafka.deserialize(kafkaVersion, in.bytes()));
      }
      return new WriterState(receipt, states);
    }
  }
}
