package dev.tachline.bench.proxy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads one chunked reply, holds each byte against what was sent, and stamps each token. */
final class Reply implements Wires.Receiver {
  private final Call call;
  private final Runnable onEnd;
  private final StringBuilder line = new StringBuilder();
  private boolean hasStatus;
  private boolean inBody;
  private boolean inTrailer;
  private int leftInChunk;
  private int token;
  private byte[] expected = {};
  private int matched;

  Reply(Call call, Runnable onEnd) {
    this.call = call;
    this.onEnd = onEnd;
  }

  @Override
  public boolean take(ByteBuffer bytes, long readNanos) throws IOException {
    while (bytes.hasRemaining()) {
      if (leftInChunk > 0) {
        leftInChunk -= match(bytes, readNanos);
        continue;
      }
      byte next = bytes.get();
      if (next == '\n') {
        if (endsReply()) {
          onEnd.run();
          return false;
        }
        line.setLength(0);
      } else if (next != '\r') {
        line.append((char) next);
      }
    }
    return true;
  }

  @Override
  public void closed() throws IOException {
    throw new IOException("A reply was cut after " + token + " of " + call.tokens() + " tokens.");
  }

  /** Takes a whole line of the head or the framing. */
  private boolean endsReply() throws IOException {
    if (!hasStatus && line.indexOf("HTTP/1.1 200") != 0) {
      throw new IOException("A request was answered with " + line + ".");
    }
    hasStatus = true;
    if (inTrailer) {
      return line.isEmpty();
    }
    if (!inBody) {
      inBody = line.isEmpty();
    } else if (!line.isEmpty()) {
      leftInChunk = Integer.parseInt(line, 0, line.length(), 16);
      inTrailer = leftInChunk == 0;
      if (inTrailer && token <= call.tokens()) {
        throw new IOException(
            "A reply stopped after " + token + " of " + call.tokens() + " tokens.");
      }
    }
    return false;
  }

  private int match(ByteBuffer bytes, long readNanos) throws IOException {
    if (matched == 0) {
      expected =
          token < call.tokens()
              ? call.transcript.token(token)
              : call.transcript.ending(call.tokens());
    }
    int from = bytes.arrayOffset() + bytes.position();
    int length = Math.min(Math.min(leftInChunk, bytes.remaining()), expected.length - matched);
    if (token > call.tokens()
        || !Arrays.equals(
            bytes.array(), from, from + length, expected, matched, matched + length)) {
      throw new IOException("A reply differs from what was sent, at token " + token + ".");
    }
    bytes.position(bytes.position() + length);
    matched += length;
    if (matched == expected.length) {
      if (token < call.tokens()) {
        call.receivedNanos[token] = readNanos;
      }
      token++;
      matched = 0;
    }
    return length;
  }
}
