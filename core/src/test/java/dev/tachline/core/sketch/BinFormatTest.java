package dev.tachline.core.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.encoding.ByteArrayInput;
import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper;
import com.datadoghq.sketch.ddsketch.store.PaginatedStore;
import com.datadoghq.sketch.ddsketch.store.SparseStore;
import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** sketches-java is the judge of the format. */
class BinFormatTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "100, 0.01", "100, 3", "129, 3", "20000, 0.5"})
  void eachSideReadsWhatTheOtherWrote(int samples, double spread) throws IOException {
    for (Supplier<Store> stores :
        List.<Supplier<Store>>of(
            SparseStore::new, UnboundedSizeDenseStore::new, PaginatedStore::new)) {
      Random random = new Random(samples);
      DDSketch theirs = new DDSketch(Bins.MAPPING, stores);
      theirs.accept(0);
      for (int i = 0; i < samples; i++) {
        theirs.accept(Math.exp(spread * random.nextGaussian()));
      }

      BinCounts ours = new BinCounts();
      assertThat(BinFormat.read(encoded(theirs), ours))
          .isEqualTo(new BinFormat.Samples(1, samples));
      GrowingByteArrayOutput out = GrowingByteArrayOutput.withDefaultInitialCapacity();
      BinFormat.write(out, ours, 1);
      DDSketch back = new DDSketch(Bins.MAPPING, SparseStore::new);
      back.decodeAndMergeWith(ByteArrayInput.wrap(out.trimmedCopy()));

      assertThat(back.getCount()).isEqualTo(samples + 1);
      assertThat(binsOf(back)).isEqualTo(binsOf(theirs));
    }
  }

  @Test
  void aBinThatNoDurationHasIsRefusedBeforeRoomIsMadeForIt() {
    DDSketch theirs = new DDSketch(Bins.MAPPING, SparseStore::new);
    theirs.getPositiveValueStore().add(2_000_000_000, 500);

    assertThatThrownBy(() -> BinFormat.read(encoded(theirs), new BinCounts()))
        .hasMessageContaining("bin 2000000000");
  }

  @Test
  void everyCountIsReadAsTheLibraryWroteIt() throws IOException {
    Random random = new Random(1);
    long[] counts =
        LongStream.range(0, 200_000)
            .map(
                i ->
                    i < 70_000
                        ? i
                        : (random.nextLong() >>> (12 + random.nextInt(52))
                                & -1L << random.nextInt(52))
                            + random.nextInt(2) * ((1L << random.nextInt(52)) - 1))
            .toArray();
    GrowingByteArrayOutput out = GrowingByteArrayOutput.withDefaultInitialCapacity();
    for (long count : counts) {
      VarEncodingHelper.encodeVarDouble(out, (double) count);
    }

    CountInput in = new CountInput(out.trimmedCopy(), 0);
    long[] read = new long[counts.length];
    for (int i = 0; i < read.length; i++) {
      read[i] = in.readCount();
    }
    assertThat(read).isEqualTo(counts);
    assertThat(in.hasRemaining()).isFalse();
  }

  private static CountInput encoded(DDSketch sketch) throws IOException {
    GrowingByteArrayOutput out = GrowingByteArrayOutput.withDefaultInitialCapacity();
    sketch.encode(out, true);
    return new CountInput(out.trimmedCopy(), 0);
  }

  private static Map<Integer, Double> binsOf(DDSketch sketch) {
    Map<Integer, Double> bins = new TreeMap<>();
    sketch.getPositiveValueStore().forEach((bin, count) -> bins.merge(bin, count, Double::sum));
    return bins;
  }
}
