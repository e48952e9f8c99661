package dev.tachline.app.ingest;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.gateway.otlp.TraceExport;
import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Publishes the generations among the spans of one OTLP export. */
final class TracePost implements TraceExport.Taker {
  private static final int MAX_LISTED_REASONS = 3;

  private final Delivery delivery;
  private final List<Rejection> rejections = new ArrayList<>();
  private long accepted;

  private TracePost(Delivery delivery) {
    this.delivery = delivery;
  }

  static Reply publish(
      PostedBody body, boolean json, SpanRules rules, Delivery delivery, String sender)
      throws IOException {
    var export = new TraceExport(ReadOptions.withClock(() -> Micros.of(Instant.now())).with(rules));
    String origin = "POST /v1/traces from " + sender;
    try (InputStream in = body.decompressed()) {
      if (json) {
        export.readJson(in);
      } else {
        export.readProtobuf(in);
      }
    } catch (InvalidEventException e) {
      // The body is not kept, because its spans can hold prompts and answers.
      delivery.rejected(new Rejection(1, e.fault(), e.reason(), new byte[0], body.size()), origin);
      delivery.await();
      return Reply.error(e.fault() == Fault.TOO_LARGE ? 413 : 400, e.reason());
    }
    var post = new TracePost(delivery);
    export.tell(post);
    // A post that fails is sent again, and unlike an event, a rejection would then count twice.
    delivery.await();
    for (Rejection rejection : post.rejections) {
      delivery.rejected(rejection, origin);
    }
    delivery.await();
    return post.reply();
  }

  @Override
  public void event(Event event, long line) throws IOException {
    delivery.event(event);
    accepted++;
  }

  @Override
  public void rejected(Rejection rejection) {
    rejections.add(rejection);
  }

  private Reply reply() {
    String reasons =
        rejections.stream()
            .limit(MAX_LISTED_REASONS)
            .map(Rejection::reason)
            .collect(Collectors.joining(" "));
    return new Reply(
        200,
        Reply.object()
            .put("accepted", accepted)
            .put("rejected", rejections.size())
            .put(
                "error",
                rejections.size() > MAX_LISTED_REASONS
                    ? reasons + " The rest are among the dead letters."
                    : reasons));
  }
}
