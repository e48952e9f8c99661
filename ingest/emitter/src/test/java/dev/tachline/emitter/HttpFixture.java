package dev.tachline.emitter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Emitters that post to a {@link Receiver}, and collect only when they are flushed. */
abstract class HttpFixture {
  static final Duration PATIENCE = Duration.ofMinutes(1);

  final MeterRegistry meters = new SimpleMeterRegistry();
  Receiver receiver;

  @BeforeEach
  void start() throws IOException {
    receiver = new Receiver();
  }

  @AfterEach
  void stop() {
    receiver.close();
  }

  EmitterBuilder builder() {
    return Emitter.to(Destination.http(receiver.url(), "s3cret\n"))
        .meters(meters)
        .batchInterval(Duration.ofHours(1))
        .closeTimeout(PATIENCE);
  }

  /** Each makes three events, for 10 input and 100 output tokens. */
  static void serve(Emitter emitter, int requests) {
    for (int i = 0; i < requests; i++) {
      long nanos = System.nanoTime() - 3_000_000_000L;
      Generation generation = emitter.request("m").inputTokens(10).start(nanos);
      for (int token = 1; token <= 100; token++) {
        generation.chunk(1, nanos + token * 20_000_000L);
      }
      generation.finish();
      emitter.flush(Duration.ZERO);
    }
  }

  void assertBilled(int requests) {
    assertThat(Records.of(receiver.taken))
        .hasSize(requests)
        .allSatisfy(
            record -> {
              assertThat(record.status().key()).isEqualTo("ok");
              assertThat(record.tokens().input()).isEqualTo(10);
              assertThat(record.tokens().output()).isEqualTo(100);
            });
  }

  long dropped(String... tags) {
    return Records.count(meters, "events.dropped", tags);
  }

  void awaitFailure() {
    eventually(() -> Records.count(meters, "send.failures") > 0);
  }

  static void eventually(Callable<Boolean> condition) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5)).until(condition);
  }
}
