package dev.tachline.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.diagnosis.Finding;
import dev.tachline.core.diagnosis.Inquiry;
import dev.tachline.core.diagnosis.Question;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.RequestRecord;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficTest {
  private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");
  private static final Instant SEAM = START.plus(Traffic.HISTORY).plusSeconds(20);
  private static final List<RequestRecord> REQUESTS = new ArrayList<>();

  @BeforeAll
  static void run() throws IOException {
    var traffic = new Traffic(DemoFiles.fleet(), START);
    var assembler = new BatchAssembler(DemoFiles.configuration().policy(), REQUESTS::add);
    traffic.until(START.plus(Traffic.HISTORY)).forEach(assembler::accept);
    traffic.goLive(SEAM);
    for (int minute = 0; minute <= 55; minute++) {
      traffic.until(SEAM.plus(Duration.ofMinutes(minute))).forEach(assembler::accept);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "false, 142, qwen-coder, slow_decode, qwen-coder-2",
    "false, 157, llama-70b, prefill_interference, umbrella",
    "false, 171, llama-8b, traffic_up, ''",
    "true, 0, qwen-coder, slow_decode, qwen-coder-2",
    "true, 15, llama-70b, prefill_interference, umbrella",
    "true, 29, llama-8b, traffic_up, ''",
    "true, 45, qwen-coder, slow_decode, qwen-coder-2"
  })
  void eachIncidentIsFoundInThePastAndLive(
      boolean live, int minute, String model, String cause, String source) {
    // An alert comes some time after its incident begins.
    Instant at = (live ? SEAM : START).plus(Duration.ofMinutes(minute)).plusSeconds(25);
    var inquiry = new Inquiry(new Question(at, null, null, model, null, false));
    REQUESTS.forEach(inquiry::add);

    Finding first = inquiry.conclude().findings().get(0);

    assertThat(first.cause().key()).isEqualTo(cause);
    assertThat(first.tenant() + " " + first.node()).contains(source);
  }

  @Test
  void theTrafficNeitherDoublesNorBreaksOffAtTheSeam() {
    // The file's rates add up to 1.84 requests a second.
    for (Instant from : List.of(SEAM.minusSeconds(240), SEAM)) {
      assertThat(REQUESTS)
          .filteredOn(
              request ->
                  request.arrivalMicros() >= Micros.of(from)
                      && request.arrivalMicros() < Micros.of(from.plusSeconds(240)))
          .hasSizeBetween(370, 510);
    }
  }
}
