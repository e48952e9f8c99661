package dev.tachline.app.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.core.policy.Policy;
import dev.tachline.streams.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FencedInstanceIT {
  @TempDir Path dir;

  @Test
  void anInstanceWhoseIdKafkaGaveAwayJoinsAgain() throws Exception {
    try (TestPipeline pipeline = new TestPipeline(TestPipeline.quick(Policy.DEFAULT, 5, 5), dir)) {
      Pipeline first = pipeline.start("first", pipeline.registry);
      pipeline.awaitClock(0);
      Files.copy(
          dir.resolve("first/instance-id"),
          Files.createDirectory(dir.resolve("twin")).resolve("instance-id"));
      Pipeline twin = pipeline.start("twin", pipeline.registry);
      await().atMost(Duration.ofMinutes(2)).until(twin::isRunning);
      pipeline.stop("twin");

      pipeline.awaitClock(1);
      assertThat(first.stopped()).isNotDone();
    }
  }
}
