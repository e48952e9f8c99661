package dev.tachline.app.alerts;

import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.core.alert.Receiver;
import dev.tachline.core.alert.fleet.Lane;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.notify.Notifier;
import dev.tachline.sinks.notify.TopicTail;
import dev.tachline.sinks.notify.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One process's part in alerts: delivery for the sinks role, and the routes for the api role. */
public final class Alerting implements AutoCloseable {
  private final Notifier notifier;
  private final RoutingRoute routing = new RoutingRoute();
  private final Worker reports;

  /** Starts to deliver to the receivers, if there are any, and returns at once. */
  public Alerting(
      List<Receiver> receivers,
      Map<String, String> kafka,
      Topics topics,
      WireFormat wire,
      MeterRegistry meters) {
    notifier = Notifier.start(receivers, Notifier.RESEND, kafka, topics, wire, meters);
    reports =
        new Worker(
            "The routing signal",
            new TopicTail(kafka, topics.reports(), Lane.MEMORY, routing::add));
  }

  /** Starts what only the routes need, and gives them. Call it at most once. */
  public List<Endpoint> serve() {
    reports.start();
    return List.of(AlertsRoute.over(notifier), routing.endpoint());
  }

  /** The same routes for a process that was given no brokers, which say so. */
  public static List<Endpoint> withoutKafka() {
    return Stream.of(AlertsRoute.DRAFT, RoutingRoute.DRAFT)
        .map(
            draft ->
                draft.answer(
                    call -> {
                      throw new Refusal(
                          503,
                          "This route reads Kafka. Start this process with --kafka and --registry.");
                    }))
        .toList();
  }

  @Override
  public void close() {
    reports.close();
    notifier.close();
  }
}
