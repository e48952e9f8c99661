package dev.tachline.bench.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tachline.bench.rig.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends a round of requests, each on a new connection, and waits for every reply. */
record Callers(Wires wires, ModelServer server, int streams, int meanTokens) {
  /** The time in which the streams open. It is not measured. */
  private static final Duration RAMP = Duration.ofSeconds(1);

  private static final Duration LEAD = Duration.ofMillis(50);
  private static final String BODY =
      "{\"model\":\"meta-llama/Llama-3.3-70B-Instruct\",\"stream\":true,\"temperature\":0.7,"
          + "\"messages\":[{\"role\":\"user\",\"content\":\""
          + "Why is it slow? ".repeat(Transcript.PROMPT_TOKENS / 4)
          + "\"}]}";

  /** The calls, and the time from which all streams were open. */
  record Round(List<Call> calls, long steadyNanos) {
    long tokens() {
      return calls.stream().mapToLong(Call::tokens).sum();
    }
  }

  /** Fewer streams with far shorter replies, which make about four times the requests. */
  Callers hurried() {
    return new Callers(wires, server, (streams + 3) / 4, meanTokens / 16);
  }

  Round run(int port, Duration length, long seed) {
    long startNanos = System.nanoTime() + LEAD.toNanos();
    List<Call> calls = Call.plan(streams, meanTokens, startNanos, RAMP, length, seed);
    AtomicInteger open = new AtomicInteger(calls.size());
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    for (Call call : calls) {
      wires.at(call.sendDueNanos, () -> send(address, call, open::decrementAndGet));
    }
    Wait.until(
        "every reply. The machine may be too busy for that many streams",
        length.plusMinutes(1),
        () -> {
          wires.requireSound();
          return open.get() == 0;
        });
    return new Round(calls, startNanos + RAMP.toNanos());
  }

  private void send(InetSocketAddress address, Call call, Runnable onEnd) throws IOException {
    int number = server.expect(call);
    String request =
        "POST /v1/chat/completions HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            + "Accept: application/json\r\nAccept-Encoding: gzip, deflate\r\n"
            + ("X-Tenant-Id: tenant-" + number % 100 + "\r\nX-Request-Id: " + number + "\r\n")
            + ("Content-Length: " + BODY.length() + "\r\n\r\n" + BODY);
    SocketChannel channel = SocketChannel.open(address);
    Wires.write(channel, request.getBytes(ISO_8859_1));
    wires.onBytes(channel, new Reply(call, onEnd));
  }
}
