package dev.tachline.app.alerts;

import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.core.alert.Receiver;
import dev.tachline.core.alert.fleet.Lane;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.ErasedTenants;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.notify.Notifier;
import dev.tachline.sinks.notify.TopicTail;
import dev.tachline.sinks.notify.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One process's part in alerts: delivery for the sinks role, and the routes for the api role. */
public final class Alerting implements AutoCloseable {
  private final Notifier notifier;
  private final RoutingRoute routing = new RoutingRoute();
  private final Worker reports;
  private volatile Supplier<Optional<Store>> store = Optional::empty;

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

  /**
   * Leaves erased tenants out of all alerts, once the store is open. Paging does not wait for it.
   */
  public Alerting hidingErased(Supplier<Optional<Store>> opened) {
    store = opened;
    notifier.hide(
        () -> opened.get().map(open -> open.erasures().known()).orElse(ErasedTenants.NONE));
    return this;
  }

  private Notifier refreshed() {
    store.get().ifPresent(open -> open.erasures().refresh());
    return notifier;
  }

  /** Also keeps the routing signal, which only the routes need. Call it at most once. */
  public Alerting withRouting() {
    reports.start();
    return this;
  }

  /** The routes, which answer 503 until there is something to answer from. */
  public static List<Endpoint> endpoints(Supplier<Optional<Alerting>> started) {
    Supplier<Alerting> alerting =
        () ->
            started
                .get()
                .orElseThrow(
                    () ->
                        new Refusal(
                            503,
                            "This route reads Kafka, which this process has not reached. It needs --kafka and --registry, and /readyz says what it waits for."));
    return List.of(
        AlertsRoute.over(() -> alerting.get().refreshed()),
        RoutingRoute.over(() -> alerting.get().routing));
  }

  @Override
  public void close() {
    reports.close();
    notifier.close();
  }
}
