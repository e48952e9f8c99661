package dev.tachline.sinks.notify;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Receiver;
import dev.tachline.core.event.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends one receiver each record of the alerts topic, in order and at least once. */
final class Webhook implements Worker.Job {
  private static final Duration GIVE_UP = Duration.ofDays(1);
  private static final int MAX_REFUSALS = 3;

  private final Receiver receiver;
  private final Supplier<Outbox> connect;
  private final AlertBoard board;
  private final Caller caller;
  private @Nullable Outbox outbox;
  private int refusals;

  Webhook(Receiver receiver, Supplier<Outbox> connect, AlertBoard board, Caller caller) {
    this.receiver = receiver;
    this.connect = connect;
    this.board = board;
    this.caller = caller;
  }

  @Override
  public void step() throws InterruptedException {
    if (outbox == null) {
      outbox = connect.get();
    }
    Alert alert = outbox.peek(caller.isDue());
    if (alert != null && caller.isDue() && isDoneWith(alert)) {
      refusals = 0;
      outbox.remove();
    }
  }

  private boolean isDoneWith(Alert alert) throws InterruptedException {
    Optional<Alert> wanted =
        board
            .screened(Stream.of(alert))
            .filter(each -> receiver.severities().contains(each.severity()))
            .findAny();
    return wanted.isEmpty() || settle(wanted.get());
  }

  /** Tries once, and says whether that was the last try. */
  private boolean settle(Alert alert) throws InterruptedException {
    Instant now = Instant.now();
    Caller.Result result = post(alert, now.getEpochSecond());
    if (result == Caller.Result.DELIVERED) {
      return true;
    }
    if (result == Caller.Result.REFUSED && ++refusals >= MAX_REFUSALS) {
      caller.dropped(alert, "it refused the message " + refusals + " times");
      return true;
    }
    if (alert.timeMicros() < Micros.of(now.minus(GIVE_UP))) {
      caller.dropped(alert, "the news is over a day old, and the receiver still fails");
      return true;
    }
    return false;
  }

  private Caller.Result post(Alert alert, long epochSeconds) throws InterruptedException {
    String body =
        (receiver.form() == Receiver.Form.SLACK ? SlackMessage.of(alert) : AlertJson.of(alert))
            .toString();
    String id = alert.id() + "-" + alert.startedMicros() + "-" + alert.state();
    Map<String, String> headers =
        new HashMap<>(Map.of("webhook-id", id, "webhook-timestamp", String.valueOf(epochSeconds)));
    if (receiver.secret() != null) {
      headers.put("webhook-signature", Signature.of(receiver.secret(), id, epochSeconds, body));
    }
    return caller.post(receiver.url(), body, headers);
  }

  @Override
  public void close() {
    if (outbox != null) {
      outbox.close();
    }
  }
}
