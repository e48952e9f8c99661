package dev.tachline.flink;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static dev.tachline.flink.ReleasedSavepointIT.BEGIN_MICROS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Tally;
import dev.tachline.topics.range.LogReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writes a savepoint and its receipt into flink-job/target/released. No build runs it unless it is
 * named. Debian's libfaketime sets the clock back, so that the files are years old when they are
 * new.
 *
 * <pre>
 * LD_PRELOAD='/usr/$LIB/faketime/libfaketime.so.1' FAKETIME=-2000d NO_FAKE_STAT=1 \
 *   FAKETIME_DONT_FAKE_MONOTONIC=1 FAKETIME_FORCE_MONOTONIC_FIX=0 \
 *   ./mvnw verify --offline -Pflink -pl flink-job -am -Dtest=none -Dit.test=SavepointWriter \
 *   -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false
 * </pre>
 */
class SavepointWriter {
  private final Path out =
      Path.of(System.getProperty("tachline.root"), "flink-job/target/released");
  @TempDir Path dir;

  @Test
  void write() throws Exception {
    FileUtils.deleteDirectory(out.toFile());
    Files.createDirectories(out);
    try (FlinkEngine pipeline = ReleasedSavepointIT.engine(dir)) {
      pipeline.start();
      pipeline.awaitClock(0);
      pipeline.sendRaw(0, null, new byte[] {'?'});
      pipeline.send(
          start("open", BEGIN_MICROS),
          chunk("open", 0, BEGIN_MICROS + 250),
          instant("done", "acme", nowMicros()));
      pipeline.await(() -> assertThat(pipeline.alerts).hasSize(1));
      // Its window is still open at the stop, and not so far ahead that it is published at once.
      pipeline.send(instant("pending", "pending", nowMicros() + 25_000_000));
      pipeline.await(() -> assertThat(pipeline.out.tally()).isEqualTo(new Tally(4, 0, 1)));
      pipeline.stop();

      Path savepoint = Path.of(URI.create(pipeline.savepoint));
      assertThat(savepoint.toFile().list()).containsExactly("_metadata");
      Files.copy(savepoint.resolve("_metadata"), out.resolve("_metadata"));
      Files.write(
          out.resolve("receipt"),
          LogReader.last(SharedServer.get().kafka(), pipeline.topics.flinkReceipts()));
    }
  }
}
