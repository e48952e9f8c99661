package dev.tachline.emitter;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutageTest extends HttpFixture {
  @ParameterizedTest
  @ValueSource(ints = {200, 302, 401, 404, 503})
  void anAnswerThatDoesNotAccountForTheEventsKeepsThem(int status) {
    receiver.status = status;
    try (Emitter emitter = builder().build()) {
      serve(emitter, 5);
      awaitFailure();
      assertThat(emitter.flush(Duration.ZERO)).isFalse();
      receiver.status = 202;
    }

    assertBilled(5);
    assertThat(receiver.authorization).isEqualTo("Bearer s3cret");
    assertThat(Records.count(meters, "events.sent")).isEqualTo(15);
  }

  @Test
  void aFullBufferShedsTimingsAndKeepsEveryBill() {
    receiver.status = 503;
    try (Emitter emitter = builder().bufferBytes(256 * 1024).build()) {
      serve(emitter, 200);
      assertThat(meters.get("tachline.emitter.buffer.bytes").gauge().value())
          .isBetween(1.0, 256.0 * 1024);
      receiver.status = 202;
    }

    assertBilled(200);
    assertThat(dropped()).isPositive().isEqualTo(dropped("type", "tokens"));
    assertThat(receiver.taken.size() + dropped()).isEqualTo(600);
  }

  @Test
  void startsGoBeforeEnds() {
    receiver.status = 503;
    try (Emitter emitter = builder().bufferBytes(256 * 1024).build()) {
      serve(emitter, 400);
      receiver.status = 202;
    }

    assertBilled(400);
    assertThat(dropped("type", "start")).isPositive();
  }

  @Test
  void aBodyThatIsTooLargeIsSplit() {
    receiver.maxEvents = 2;
    try (Emitter emitter = builder().build()) {
      serve(emitter, 2);
    }

    assertBilled(2);
  }

  @Test
  void rejectedEventsAreCountedAndNotSentAgain() {
    receiver.status = 400;
    try (Emitter emitter = builder().build()) {
      serve(emitter, 2);
      assertThat(emitter.flush(PATIENCE)).isTrue();
    }

    assertThat(Records.count(meters, "events.rejected")).isEqualTo(6);
    assertThat(Records.count(meters, "events.sent")).isZero();
  }

  @Test
  void aServerThatHangsHoldsUpNeitherServingNorClosing() {
    receiver.status = Receiver.NEVER_ANSWER;
    try (Emitter emitter = builder().closeTimeout(Duration.ofMillis(10)).build()) {
      serve(emitter, 1);
      eventually(() -> receiver.authorization != null);
      serve(emitter, 9);
    }

    assertThat(dropped("reason", "closed")).isEqualTo(30);
  }
}
