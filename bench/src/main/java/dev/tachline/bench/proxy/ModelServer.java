package dev.tachline.bench.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The upstream. It answers each expected call on time, and adds usage if asked, as vLLM does. */
final class ModelServer {
  private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: (\\d+)");
  private static final Pattern NUMBER = Pattern.compile("(?i)\r\nx-request-id: (\\d+)");
  private static final String HEAD =
      """
      HTTP/1.1 200 OK\r
      server: uvicorn\r
      content-type: text/event-stream; charset=utf-8\r
      transfer-encoding: chunked\r
      \r
      """;

  private final Wires wires;
  private final ServerSocketChannel socket = ServerSocketChannel.open();
  private final Map<Integer, Call> expected = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();

  ModelServer(Wires wires) throws IOException {
    this.wires = wires;
    wires.onConnection(
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024),
        this::accept);
  }

  int port() {
    return socket.socket().getLocalPort();
  }

  /** Returns the number by which the request must name this call. */
  int expect(Call call) {
    int number = numbers.incrementAndGet();
    expected.put(number, call);
    return number;
  }

  private void accept() throws IOException {
    for (SocketChannel channel = socket.accept(); channel != null; channel = socket.accept()) {
      serve(channel);
    }
  }

  private void serve(SocketChannel channel) throws IOException {
    StringBuilder request = new StringBuilder();
    wires.onBytes(
        channel,
        (bytes, readNanos) -> {
          request.append(new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), ISO_8859_1));
          int head = request.indexOf("\r\n\r\n");
          if (head >= 0 && request.length() >= head + 4 + header(LENGTH, request)) {
            answer(channel, request, readNanos);
            request.setLength(0);
          }
          return true;
        });
  }

  private void answer(SocketChannel channel, StringBuilder request, long readNanos)
      throws IOException {
    Call call = expected.remove(header(NUMBER, request));
    if (call == null) {
      throw new IOException("The upstream got a request twice.");
    }
    boolean asksForUsage = request.lastIndexOf("\"continuous_usage_stats\":true") >= 0;
    call.transcript = asksForUsage ? Transcript.WITH_USAGE : Transcript.PLAIN;
    call.firstDueNanos = readNanos + Call.PREFILL_NANOS;
    Wires.write(channel, HEAD.getBytes(ISO_8859_1));
    schedule(channel, call, 0);
  }

  private void schedule(SocketChannel channel, Call call, int token) {
    wires.at(
        call.dueNanos(token),
        () -> {
          Wires.write(channel, call.transcript.framedToken(token));
          if (token + 1 < call.tokens()) {
            schedule(channel, call, token + 1);
          } else {
            Wires.write(channel, call.transcript.framedEnding(call.tokens()));
          }
        });
  }

  private static int header(Pattern header, CharSequence request) throws IOException {
    Matcher found = header.matcher(request);
    if (!found.find()) {
      throw new IOException("A request came without the header " + header + ".");
    }
    return Integer.parseInt(found.group(1));
  }
}
