package dev.tachline.sinks.notify;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Receiver;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.Codec;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.ErasedTenants;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Follows the alerts topic and tells the receivers, each on a thread of its own. */
public final class Notifier implements AutoCloseable {
  /** How often Alertmanager is reminded of what is firing. */
  public static final Duration RESEND = Duration.ofSeconds(15);

  private final AlertBoard board = new AlertBoard();
  private final TopicTail tail;
  private final List<Worker> workers = new ArrayList<>();

  private Notifier(Map<String, String> kafka, Topics topics, Codec<Alert> codec) {
    tail = new TopicTail(kafka, topics.alerts(), null, value -> board.add(codec.decode(value)));
    workers.add(new Worker("The reader of alerts", tail));
  }

  /** Returns at once. With no receivers, it only keeps the board. */
  public static Notifier start(
      List<Receiver> receivers,
      Duration resend,
      Map<String, String> kafka,
      Topics topics,
      WireFormat wire,
      MeterRegistry meters) {
    Notifier notifier = new Notifier(kafka, topics, wire.alerts());
    for (Receiver receiver : receivers) {
      Caller caller = new Caller(receiver, meters);
      String group = topics.webhookGroups() + receiver.name();
      Worker.Job job =
          receiver.form() == Receiver.Form.ALERTMANAGER
              ? new Alertmanager(
                  receiver, topics.prefix(), notifier.board, notifier.tail, caller, resend)
              : new Webhook(
                  receiver,
                  () -> new Outbox(kafka, topics.alerts(), group, wire.alerts()),
                  notifier.board,
                  caller);
      notifier.workers.add(new Worker("Delivery to " + receiver.name(), job));
    }
    for (Alert.Severity severity : Alert.Severity.values()) {
      Gauge.builder(
              "tachline.alerts.firing",
              notifier.board,
              board -> (double) board.countFiring(severity))
          .description("Alerts that are firing")
          .tag("severity", severity.key())
          .register(meters);
    }
    notifier.workers.forEach(Worker::start);
    return notifier;
  }

  /** Neither lists nor delivers what is an erased tenant's. The supplier must not wait. */
  public void hide(Supplier<ErasedTenants> erased) {
    board.hide(erased);
  }

  /** The board, once the topic's history has been read; empty if that takes over the limit. */
  public Optional<AlertBoard> awaitBoard(Duration limit) throws InterruptedException {
    return tail.awaitLoaded(limit) ? Optional.of(board) : Optional.empty();
  }

  @Override
  public void close() {
    Worker.closeAll(workers);
  }
}
