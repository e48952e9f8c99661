package dev.tachline.bench.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.bench.proxy.Callers.Round;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeasuringTest {
  private static final long MILLI = 1_000_000;
  private static final String HEAD = "HTTP/1.1 200 OK\r\n\r\n";

  @Test
  void thePlanKeepsEveryStreamBusy() {
    List<Call> calls =
        Call.plan(200, Call.MEAN_TOKENS, 0, Duration.ofSeconds(1), Duration.ofSeconds(10), 1);

    for (long at = 1000 * MILLI; at < 11_000 * MILLI; at += 500 * MILLI) {
      long now = at;
      assertThat(calls)
          .filteredOn(call -> call.sendDueNanos + 100 * MILLI <= now)
          .filteredOn(call -> now < call.sendDueNanos + (100 + 20L * call.tokens()) * MILLI)
          .hasSize(200);
    }
  }

  @Test
  void aStallCountsAgainstEveryTokenThatItHolds() {
    Call call = new Call(0, 4);
    call.firstDueNanos = 101 * MILLI;
    long[] receivedMillis = {103, 170, 170, 170};
    Arrays.setAll(call.receivedNanos, token -> receivedMillis[token] * MILLI);
    List<Round> rounds = List.of(new Round(List.of(call), 0));

    assertThat(Delay.FIRST_TOKEN.nanosIn(rounds)).containsExactly(3 * MILLI);
    assertThat(Delay.GAP.nanosIn(rounds)).containsExactly(-20 * MILLI, -20 * MILLI, 47 * MILLI);
    assertThat(Delay.EACH_TOKEN.nanosIn(rounds))
        .containsExactly(2 * MILLI, 9 * MILLI, 29 * MILLI, 49 * MILLI);
  }

  @Test
  void aTokenIsStampedByTheReadThatCompletesIt() throws IOException {
    Call call = new Call(0, 1);
    byte[] bytes = reply(Transcript.PLAIN).getBytes(UTF_8);
    Reply reply = new Reply(call, () -> {});

    for (int at = 0; at < bytes.length; at++) {
      assertThat(reply.take(ByteBuffer.wrap(bytes, at, 1), at)).isEqualTo(at < bytes.length - 1);
    }

    assertThat(call.receivedNanos)
        .containsExactly(HEAD.length() + Transcript.PLAIN.framedToken(0).length - 3);
  }

  @Test
  void aChangedWordOrALeakedUsageEventFailsTheRun() {
    Call plain = new Call(0, 1);
    Call counted = new Call(0, 1);
    counted.transcript = Transcript.WITH_USAGE;

    assertThatThrownBy(() -> read(plain, reply(Transcript.PLAIN).replace(" The", " Thy")))
        .hasMessageContaining("differs");
    assertThatThrownBy(() -> read(counted, reply(Transcript.WITH_USAGE)))
        .hasMessageContaining("differs");
  }

  private static String reply(Transcript of) {
    return HEAD + new String(of.framedToken(0), UTF_8) + new String(of.framedEnding(1), UTF_8);
  }

  private static void read(Call call, String reply) throws IOException {
    new Reply(call, () -> {}).take(ByteBuffer.wrap(reply.getBytes(UTF_8)), 0);
  }
}
