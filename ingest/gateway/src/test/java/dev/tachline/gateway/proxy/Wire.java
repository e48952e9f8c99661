package dev.tachline.gateway.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.MultiMap;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;

/** One end of an HTTP/1.1 connection, driven by hand, so that a test decides every byte's turn. */
final class Wire {
  static final int PATIENCE_MILLIS = 60_000;

  final Socket socket;
  private final InputStream in;

  record Head(String line, MultiMap headers) {}

  record Message(String line, MultiMap headers, String body) {}

  Wire(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout(PATIENCE_MILLIS);
    socket.setTcpNoDelay(true);
    in = new BufferedInputStream(socket.getInputStream());
  }

  Wire write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  Wire head(String line, String... headers) throws IOException {
    return write(line + "\r\n" + lines(headers) + "\r\n");
  }

  Wire message(String line, String body, String... headers) throws IOException {
    String length = "Content-Length: " + body.getBytes(UTF_8).length;
    return write(line + "\r\n" + lines(headers) + length + "\r\n\r\n" + body);
  }

  Wire beginStream(String... headers) throws IOException {
    String usual = "Content-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n";
    return write("HTTP/1.1 200 OK\r\n" + usual + lines(headers) + "\r\n");
  }

  /** Empty text ends the body. */
  Wire chunk(String text) throws IOException {
    return write(Integer.toHexString(text.getBytes(UTF_8).length) + "\r\n" + text + "\r\n");
  }

  Head readHead() throws IOException {
    String first = readLine();
    return new Head(first, readHeaders());
  }

  MultiMap readHeaders() throws IOException {
    MultiMap headers = MultiMap.caseInsensitiveMultiMap();
    for (String line = readLine(); !line.isEmpty(); line = readLine()) {
      String[] header = line.split(":", 2);
      headers.add(header[0], header[1].strip());
    }
    return headers;
  }

  /** Any trailers are added to the headers. */
  Message readMessage() throws IOException {
    Head head = readHead();
    String length = head.headers().get("Content-Length");
    String body =
        head.headers().contains("Transfer-Encoding")
            ? readChunks(head.headers())
            : read(length == null ? 0 : Integer.parseInt(length));
    return new Message(head.line(), head.headers(), body);
  }

  String readChunks(MultiMap trailers) throws IOException {
    StringBuilder body = new StringBuilder();
    for (String chunk = readChunk(); !chunk.isEmpty(); chunk = readChunk()) {
      body.append(chunk);
    }
    trailers.addAll(readHeaders());
    return body.toString();
  }

  String readChunk() throws IOException {
    String chunk = read(Integer.parseInt(readLine(), 16));
    if (!chunk.isEmpty()) {
      readLine();
    }
    return chunk;
  }

  String read(int length) throws IOException {
    return new String(in.readNBytes(length), UTF_8);
  }

  /** Returns once the other end has closed. */
  String readToClose() throws IOException {
    return new String(in.readAllBytes(), UTF_8);
  }

  void close() throws IOException {
    socket.close();
  }

  private String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.write(next);
    }
    return line.toString(UTF_8).strip();
  }

  private static String lines(String... headers) {
    return headers.length == 0 ? "" : String.join("\r\n", headers) + "\r\n";
  }
}
