package dev.tachline.app.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongRestTest {
  @Test
  void onlyALogThatWasLastWrittenOverADayAgoHasRested(@TempDir Path log) throws IOException {
    Instant stopped = Instant.parse("2026-03-02T10:00:00Z");
    assertThat(LongRest.endsAt(log, stopped)).as("a new log").isFalse();

    Files.setLastModifiedTime(
        Files.createFile(log.resolve("recovery-point-offset-checkpoint")), FileTime.from(stopped));

    assertThat(LongRest.endsAt(log, Instant.parse("2026-03-03T09:59:00Z"))).isFalse();
    assertThat(LongRest.endsAt(log, Instant.parse("2026-03-03T10:01:00Z"))).isTrue();
  }
}
