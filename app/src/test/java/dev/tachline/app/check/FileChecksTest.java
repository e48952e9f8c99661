package dev.tachline.app.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileChecksTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2025-12-31T23:59:59Z | FAILED | is not valid before 2026-01-01T00:00:00Z",
        "2026-01-01T00:00:00Z | OK | valid until 2026-03-31T00:00:00Z",
        "2026-03-17T00:00:00Z | OK | valid until 2026-03-31T00:00:00Z",
        "2026-03-17T00:00:01Z | WARNING | expires at 2026-03-31T00:00:00Z",
        "2026-03-31T00:00:00Z | WARNING | expires at 2026-03-31T00:00:00Z",
        "2026-03-31T00:00:01Z | FAILED | expired at 2026-03-31T00:00:00Z"
      })
  void aCertificateWarnsForTwoWeeksAndFailsOutsideItsTerm(
      Instant now, Finding.Result result, String words) {
    Finding found =
        FileChecks.certificate(
            Instant.parse("2026-01-01T00:00:00Z"), Instant.parse("2026-03-31T00:00:00Z"), now);

    assertThat(found.result()).isEqualTo(result);
    assertThat(found.message()).contains(words);
  }
}
