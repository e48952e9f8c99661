package dev.tachline.sinks.notify;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Receiver;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts to one receiver, and backs off while that fails. It logs no URL, header or reply. */
final class Caller {
  private static final Logger LOG = LoggerFactory.getLogger(Caller.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final long FIRST_WAIT_MILLIS = 500;
  private static final long LONGEST_WAIT_MILLIS = 30_000;
  private static final long LONGEST_ASKED_SECONDS = 300;
  private static final int FAILURES_PER_WARNING = 20;

  /** Statuses that blame the message. Any other may pass, or be cured by a change of settings. */
  private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

  private final Receiver receiver;
  private final MeterRegistry meters;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
  private int failures;
  private long dueNanos = System.nanoTime();

  /** How a call ended. */
  enum Result {
    DELIVERED,
    REFUSED,
    FAILED
  }

  Caller(Receiver receiver, MeterRegistry meters) {
    this.receiver = receiver;
    this.meters = meters;
    Stream.of("delivered", "failed", "dropped").forEach(this::counter);
  }

  /** False while backing off. */
  boolean isDue() {
    return System.nanoTime() - dueNanos >= 0;
  }

  Result post(String url, String body, Map<String, String> headers) throws InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .header("User-Agent", "Tachline")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::header);
    if (receiver.authorization() != null) {
      request.header("Authorization", receiver.authorization());
    }
    HttpResponse<InputStream> reply;
    try {
      // The status says it all, and a body might never end.
      reply = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      reply.body().close();
    } catch (IOException e) {
      backOff("could not be reached (" + e.getClass().getSimpleName() + ")", 0);
      return Result.FAILED;
    }
    if (reply.statusCode() / 100 != 2) {
      long askedSeconds =
          reply
              .headers()
              .firstValue("Retry-After")
              .filter(text -> text.matches("\\d{1,9}"))
              .map(Long::parseLong)
              .orElse(0L);
      backOff("answered " + reply.statusCode(), Math.min(askedSeconds, LONGEST_ASKED_SECONDS));
      return REFUSALS.contains(reply.statusCode()) ? Result.REFUSED : Result.FAILED;
    }
    if (failures > 0) {
      LOG.info("The alert receiver {} answers again.", receiver.name());
    }
    failures = 0;
    counter("delivered").increment();
    return Result.DELIVERED;
  }

  void dropped(Alert alert, String why) {
    counter("dropped").increment();
    LOG.error(
        "The alert receiver {} was not told that {} is {}: {}.",
        receiver.name(),
        alert.id(),
        alert.state(),
        why);
  }

  private void backOff(String what, long askedSeconds) {
    counter("failed").increment();
    if (failures % FAILURES_PER_WARNING == 0) {
      LOG.warn(
          "The alert receiver {} {}. Check it and its url. Tachline keeps trying.",
          receiver.name(),
          what);
    }
    long waitMillis = Math.min(LONGEST_WAIT_MILLIS, FIRST_WAIT_MILLIS << Math.min(failures++, 10));
    dueNanos =
        System.nanoTime()
            + TimeUnit.MILLISECONDS.toNanos(Math.max(askedSeconds * 1000, waitMillis));
  }

  private Counter counter(String result) {
    return Counter.builder("tachline.alerts.notifications")
        .description("Calls to alert receivers, and notifications given up on")
        .tag("receiver", receiver.name())
        .tag("result", result)
        .register(meters);
  }
}
