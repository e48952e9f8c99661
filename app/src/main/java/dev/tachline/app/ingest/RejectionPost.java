package dev.tachline.app.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.publish.PublishException;
import dev.tachline.gateway.publish.RejectionJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Publishes input that a sender has already rejected: all of one body, or none. */
final class RejectionPost {
  private RejectionPost() {}

  private interface Taker {
    void take(RejectionJson rejection) throws PublishException;
  }

  static Reply publish(PostedBody body, Delivery delivery) throws IOException {
    long count;
    try {
      count = read(body, rejection -> {});
    } catch (IllegalArgumentException e) {
      return Reply.error(400, e.getMessage() + " Nothing was taken.");
    }
    if (count == 0) {
      return Reply.error(400, "The body holds no rejections.");
    }
    read(body, each -> delivery.rejected(each.rejection(), each.origin()));
    delivery.await();
    return new Reply(202, Reply.object().put("accepted", 0).put("rejected", count));
  }

  private static long read(PostedBody body, Taker taker) throws IOException {
    long count = 0;
    long number = 0;
    try (var lines = new BufferedReader(new InputStreamReader(body.decompressed(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        if (!line.isBlank()) {
          taker.take(RejectionJson.parse(line));
          count++;
        }
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Line " + number + ": " + e.getMessage(), e);
    }
    return count;
  }
}
