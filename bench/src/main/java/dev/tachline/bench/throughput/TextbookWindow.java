package dev.tachline.bench.throughput;

import static dev.tachline.bench.throughput.TextbookRequest.number;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.DDSketches;
import com.datadoghq.sketch.ddsketch.encoding.ByteArrayInput;
import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/** The textbook's totals and sketches of one series in one window. */
final class TextbookWindow {
  static final Serde<TextbookWindow> SERDE =
      Serdes.serdeFrom(
          (topic, window) -> window == null ? null : window.encode(),
          (topic, bytes) -> bytes == null ? null : decode(bytes));

  private static final double ACCURACY = 0.003;
  private static final int COUNTERS = 4;

  private final DDSketch ttft = DDSketches.unboundedDense(ACCURACY);
  private final DDSketch tpot = DDSketches.unboundedDense(ACCURACY);
  private final DDSketch itl = DDSketches.unboundedDense(ACCURACY);
  private final DDSketch e2e = DDSketches.unboundedDense(ACCURACY);
  private long requests;
  private long inputTokens;
  private long outputTokens;
  private long gapMicros;

  TextbookWindow add(GenericRecord request) {
    long tokens = number(request, "output_tokens");
    requests++;
    inputTokens += number(request, "input_tokens");
    outputTokens += tokens;
    ttft.accept((double) (number(request, "first_chunk") - number(request, "arrival")));
    e2e.accept((double) (number(request, "finish") - number(request, "arrival")));
    if (tokens > 1) {
      tpot.accept(
          (double) (number(request, "finish") - number(request, "first_chunk"))
              / (double) (tokens - 1));
    }
    for (long gap : TextbookRequest.longs(request.get("gaps"))) {
      itl.accept((double) gap);
      gapMicros += gap;
    }
    return this;
  }

  void addTo(Sums sums) {
    sums.addRequests(requests, inputTokens, outputTokens);
    sums.addGaps((long) itl.getCount(), gapMicros);
  }

  private List<DDSketch> sketches() {
    return List.of(ttft, tpot, itl, e2e);
  }

  private byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(4096);
    bytes.writeBytes(
        ByteBuffer.allocate(COUNTERS * Long.BYTES)
            .putLong(requests)
            .putLong(inputTokens)
            .putLong(outputTokens)
            .putLong(gapMicros)
            .array());
    GrowingByteArrayOutput out = GrowingByteArrayOutput.withInitialCapacity(2048);
    try {
      for (DDSketch sketch : sketches()) {
        out.clear();
        sketch.encode(out, true);
        bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(out.numWrittenBytes()).array());
        bytes.write(out.backingArray(), 0, out.numWrittenBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static TextbookWindow decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    TextbookWindow window = new TextbookWindow();
    window.requests = in.getLong();
    window.inputTokens = in.getLong();
    window.outputTokens = in.getLong();
    window.gapMicros = in.getLong();
    try {
      for (DDSketch sketch : window.sketches()) {
        int length = in.getInt();
        sketch.decodeAndMergeWith(ByteArrayInput.wrap(bytes, in.position(), length));
        in.position(in.position() + length);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return window;
  }
}
