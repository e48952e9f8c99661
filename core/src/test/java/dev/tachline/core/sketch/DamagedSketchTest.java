package dev.tachline.core.sketch;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedSketchTest {
  @ParameterizedTest
  @CsvSource({"9, NaN", "9, Infinity", "17, -1", "17, 3000", "25, NaN", "25, 1e300"})
  void aSumOrBoundThatNoDurationsHaveIsRefused(int offset, double value) {
    byte[] bytes = ByteBuffer.wrap(oneSample()).putDouble(offset, value).array();

    assertThatThrownBy(() -> Distribution.decode(bytes))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("damaged");
  }

  @Test
  void aClaimOfTwoBillionBinsIsRefused() {
    // A list of bins, its length as a varint, and nothing more.
    byte[] claim = HexFormat.of().parseHex("0580a8d6b907");
    byte[] bytes = ByteBuffer.allocate(39).put(oneSample(), 0, 33).put(claim).array();

    assertThatThrownBy(() -> Distribution.decode(bytes))
        .hasMessageContaining("claims more bins than it holds");
  }

  @Test
  void savedCountsCannotLieInBinsThatNoDurationHas() {
    var out = new StateWriter();
    LongStream.of(1, 0).forEach(out::number);
    DoubleStream.of(5, 5, 5).forEach(out::real);
    LongStream.of(1, 2_000_000_000, 1).forEach(out::number);

    assertThatThrownBy(() -> StateReader.read(out.toBytes(), Distribution::read))
        .isInstanceOf(IncompatibleStateException.class)
        .hasMessageContaining("bins 2000000000");
  }

  private static byte[] oneSample() {
    var sketch = new Distribution();
    sketch.add(2000);
    return sketch.encode();
  }
}
