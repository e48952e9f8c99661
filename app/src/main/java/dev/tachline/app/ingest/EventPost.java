package dev.tachline.app.ingest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.publish.PublishException;
import dev.tachline.gateway.read.EventReader;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Rejection;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Publishes the events of one body, and its rejected lines. */
final class EventPost implements EventSink {
  private static final int MAX_LISTED_ERRORS = 100;
  private static final int MAX_HELD_BYTES = 2 << 20;

  private final Delivery delivery;
  private final String sender;
  private final ArrayNode errors = Reply.object().arrayNode();

  /**
   * Rejections wait until Kafka has the events before them. A post that fails is sent again, and
   * unlike a repeated event, a repeated rejection would count twice.
   */
  private final List<Rejection> held = new ArrayList<>();

  private long heldBytes;
  private long accepted;
  private long rejected;

  private EventPost(Delivery delivery, String sender) {
    this.delivery = delivery;
    this.sender = sender;
  }

  static Reply publish(PostedBody body, Delivery delivery, String sender) throws IOException {
    EventPost post = new EventPost(delivery, sender);
    EventReader.read(body.asSent(), Micros.of(Instant.now()), PostedBody.MAX_BYTES, post);
    post.release();
    delivery.await();
    return post.reply();
  }

  @Override
  public void event(Event event, long line, Supplier<byte[]> bytes) throws PublishException {
    try {
      delivery.event(event);
      accepted++;
    } catch (InvalidEventException e) {
      byte[] sent = bytes.get();
      rejected(new Rejection(line, e.fault(), e.reason(), sent, sent.length));
    }
  }

  @Override
  public void rejected(Rejection rejection) throws PublishException {
    rejected++;
    if (errors.size() < MAX_LISTED_ERRORS) {
      errors.addObject().put("line", rejection.line()).put("reason", rejection.reason());
    }
    held.add(rejection);
    heldBytes += 100L + rejection.bytes().length + rejection.reason().length();
    if (heldBytes > MAX_HELD_BYTES) {
      release();
    }
  }

  private void release() throws PublishException {
    delivery.await();
    for (Rejection rejection : held) {
      delivery.rejected(rejection, "POST from " + sender + ", line " + rejection.line());
    }
    held.clear();
    heldBytes = 0;
  }

  private Reply reply() {
    ObjectNode body = Reply.object().put("accepted", accepted).put("rejected", rejected);
    body.set("errors", errors);
    if (accepted > 0) {
      return new Reply(202, body);
    }
    return new Reply(
        400,
        body.put(
            "error",
            rejected == 0
                ? "The body holds no events. Send JSON Lines or a JSON array."
                : "No event in the body is valid."));
  }
}
