package dev.tachline.app.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.policy.SpanRules;
import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.gateway.publish.PublishException;
import dev.tachline.gateway.read.InputTooLargeException;
import dev.tachline.schemas.json.EventJson;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code POST /v1/events}, {@code POST /v1/traces} and {@code POST /v1/rejections}. */
public final class IngestRoute {
  private static final Logger LOG = LoggerFactory.getLogger(IngestRoute.class);
  private static final int WORKERS = 16;

  /** The decompressed bytes that may be in the hands of workers at once. */
  private static final int PARSING_BYTES = 2 * EventJson.MAX_EVENT_BYTES;

  /**
   * A body up to this size is not counted there, so live traffic never queues behind a backfill.
   */
  private static final int SMALL_BYTES = 2 << 20;

  private final Vertx vertx;
  private final EventPublisher publisher;
  private final MeterRegistry meters;
  private final WorkerExecutor workers;
  private final Semaphore bodyBytes;
  private final Semaphore parsingBytes = new Semaphore(PARSING_BYTES, true);
  private final AtomicReference<@Nullable Outage> outage = new AtomicReference<>();

  private record Outage(long seenNanos, Reply reply) {}

  private interface Post {
    Reply publish(PostedBody body, Delivery delivery, String sender) throws IOException;
  }

  private IngestRoute(
      Vertx vertx, EventPublisher publisher, MeterRegistry meters, int budgetBytes) {
    this.vertx = vertx;
    this.publisher = publisher;
    this.meters = meters;
    this.workers =
        vertx.createSharedWorkerExecutor("tachline-ingest", WORKERS, 10, TimeUnit.MINUTES);
    this.bodyBytes = new Semaphore(budgetBytes);
    Gauge.builder("tachline.ingest.buffered", () -> budgetBytes - bodyBytes.availablePermits())
        .baseUnit("bytes")
        .description("Bodies being received or published")
        .register(meters);
  }

  /** Mount this ahead of any handler that reads bodies. Bodies get a quarter of the heap. */
  public static void mount(
      Router router, Vertx vertx, EventPublisher publisher, SpanRules spans, MeterRegistry meters) {
    long budget = Math.max(PostedBody.MAX_BYTES + (8L << 20), Runtime.getRuntime().maxMemory() / 4);
    mount(router, vertx, publisher, spans, meters, (int) Math.min(budget, 1 << 30));
  }

  static void mount(
      Router router,
      Vertx vertx,
      EventPublisher publisher,
      SpanRules spans,
      MeterRegistry meters,
      int budgetBytes) {
    IngestRoute route = new IngestRoute(vertx, publisher, meters, budgetBytes);
    router.post("/v1/events").handler(context -> route.handle(context, EventPost::publish));
    router.post(OtlpReplies.PATH).handler(context -> route.handle(context, traces(context, spans)));
    router
        .post("/v1/rejections")
        .handler(
            context ->
                route.handle(
                    context, (body, delivery, sender) -> RejectionPost.publish(body, delivery)));
  }

  private static Post traces(RoutingContext context, SpanRules spans) {
    boolean json = OtlpReplies.isJson(context);
    if (!json && !OtlpReplies.isProtobuf(context)) {
      return (body, delivery, sender) ->
          Reply.error(415, "Set Content-Type to application/x-protobuf or application/json.");
    }
    return (body, delivery, sender) -> TracePost.publish(body, json, spans, delivery, sender);
  }

  private void handle(RoutingContext context, Post post) {
    PostedBody body = new PostedBody(bodyBytes);
    var address = context.request().remoteAddress();
    String sender = address == null ? "unknown" : address.host();
    new Upload(vertx, context, body, reply -> answer(context, reply))
        .receive(
            () -> {
              long queuedNanos = System.nanoTime();
              workers
                  .executeBlocking(() -> publish(post, body, sender, queuedNanos), false)
                  .onComplete(done -> body.close())
                  .onSuccess(reply -> answer(context, reply))
                  .onFailure(
                      fault -> {
                        LOG.error("A post could not be handled", fault);
                        answer(
                            context,
                            Reply.error(500, "Tachline hit a fault of its own. See its log."));
                      });
            });
  }

  private Reply publish(Post post, PostedBody body, String sender, long queuedNanos)
      throws InterruptedException {
    // Measured before anything is published, so that a refusal takes nothing.
    long size = body.decompressedSize();
    if (size > PostedBody.MAX_BYTES) {
      return Reply.tooLarge();
    }
    // A small gzip body can hold a huge event, though a reader holds only one at a time.
    int weight = size <= SMALL_BYTES ? 0 : (int) Math.min(size, EventJson.MAX_EVENT_BYTES);
    if (weight > 0) {
      parsingBytes.acquire(weight);
    }
    try {
      // Posts that queued behind a failing one would otherwise each wait out a timeout in turn.
      Outage last = outage.get();
      if (last != null && last.seenNanos() - queuedNanos > 0) {
        return last.reply();
      }
      Reply reply = post.publish(body, publisher.begin(), sender);
      if (reply.body().path("accepted").asLong() > 0 && outage.getAndSet(null) != null) {
        LOG.info("Kafka takes posted events again.");
      }
      return reply;
    } catch (PublishException e) {
      return unavailable(e);
    } catch (InputTooLargeException e) {
      return Reply.tooLarge();
    } catch (IOException e) {
      return Reply.error(
          400,
          "The body cannot be read: "
              + requireNonNullElse(e.getMessage(), "its gzip data is cut off."));
    } finally {
      parsingBytes.release(weight);
    }
  }

  private Reply unavailable(PublishException fault) {
    Reply reply =
        Reply.error(
            503, "Kafka is not taking events. Send the whole body again: repeats count once.");
    if (outage.getAndSet(new Outage(System.nanoTime(), reply)) == null) {
      LOG.warn("Posts get 503 for now. {}", fault.getMessage());
    }
    return reply;
  }

  private void answer(RoutingContext context, Reply reply) {
    meters.counter("tachline.ingest.posts", "status", Integer.toString(reply.status())).increment();
    for (String result : List.of("accepted", "rejected")) {
      meters
          .counter("tachline.ingest.events", "result", result)
          .increment(reply.body().path(result).asDouble());
    }
    if (OtlpReplies.answers(context)) {
      OtlpReplies.send(context, reply);
    } else {
      reply.sendTo(context.response());
    }
  }
}
