package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.vertx.core.MultiMap;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BackPressureTest extends ProxyFixture {
  private static final String BLOCK = ":" + "x".repeat((64 << 10) - 3) + "\n\n";

  /** 128 MiB, far more than the kernel's buffers hold. */
  private static final int TOO_MANY_BLOCKS = 2048;

  private final AtomicInteger written = new AtomicInteger();
  private final AtomicBoolean enough = new AtomicBoolean();

  @Test
  void aCallerThatDoesNotReadHoldsUpTheUpstreamAndLosesNothing() throws Exception {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    Wire server = asked().beginStream("Connection: close");

    FutureTask<?> writing = writeUntilHeldUp(server, true);

    assertThat(caller.readMessage().body().length()).isEqualTo(bytesOf(writing));
    assertThat(recorded("status")).isEqualTo("ok");
  }

  @Test
  void anUpstreamThatDoesNotReadHoldsUpTheCaller() throws Exception {
    Wire caller = caller().head("POST /v1/files HTTP/1.1", "Transfer-Encoding: chunked");
    Wire server = server();
    server.readHead();

    FutureTask<?> writing = writeUntilHeldUp(caller, false);

    assertThat(server.readChunks(MultiMap.caseInsensitiveMultiMap()).length())
        .isEqualTo(bytesOf(writing));
  }

  @Test
  void aBodyTooLargeToHoldIsStreamedUnchangedAndStillMetered() throws Exception {
    String body = STREAM_REQUEST.replace("three tokens", "x".repeat(33 << 20));
    Wire caller = caller();
    var sending = new FutureTask<>(() -> caller.message(CHAT, body));
    new Thread(sending).start();
    Wire server = server();

    assertThat(server.readMessage().body().equals(body)).isTrue();
    server.beginStream().chunk(TOKEN + DONE).chunk("");
    assertThat(sending.get().readMessage().body()).isEqualTo(TOKEN + DONE);
    assertThat(recorded("status", "model", "estimated")).isEqualTo("ok m true");
  }

  @Test
  void anUpstreamMayAnswerBeforeTheUploadEnds() throws IOException {
    Wire caller = caller().head("POST /v1/files HTTP/1.1", "Content-Length: 1000").write("start");
    Wire server = server();
    server.readHead();
    server.message("HTTP/1.1 413 Too Large", "no");

    assertThat(caller.readMessage().body()).isEqualTo("no");
    assertThat(server.readToClose()).isEqualTo("start");
  }

  private int bytesOf(FutureTask<?> writing) throws Exception {
    writing.get();
    return written.get() * BLOCK.length() + DONE.length();
  }

  private FutureTask<?> writeUntilHeldUp(Wire wire, boolean thenClose) {
    var writing =
        new FutureTask<>(
            () -> {
              while (!enough.get() && written.get() < TOO_MANY_BLOCKS) {
                wire.chunk(BLOCK);
                written.incrementAndGet();
              }
              wire.chunk(DONE).chunk("");
              if (thenClose) {
                wire.close();
              }
              return wire;
            });
    new Thread(writing).start();
    AtomicInteger seen = new AtomicInteger();
    await()
        .atMost(PATIENCE)
        .during(Duration.ofMillis(300))
        .until(() -> seen.getAndSet(written.get()) == seen.get() && seen.get() > 0);
    assertThat(written.get()).isLessThan(TOO_MANY_BLOCKS);
    enough.set(true);
    return writing;
  }
}
