package dev.tachline.app.demo;

import dev.tachline.app.serve.ReadyServer;
import dev.tachline.core.event.Event;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.publish.PublishException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Feeds a server the fleet's history and then its present, until the server stops. */
final class Show {
  private static final Duration LOAD_STEP = Duration.ofMinutes(5);
  private static final Duration LIVE_STEP = Duration.ofMillis(250);
  private static final Duration RETRY = Duration.ofSeconds(1);

  /** A head start for the first incident. Alerts take anything much older for a backfill. */
  private static final Duration HEAD_START = Duration.ofSeconds(15);

  private final ReadyServer server;
  private final PrintWriter out;
  private final PrintWriter err;

  Show(ReadyServer server, PrintWriter out, PrintWriter err) {
    this.server = server;
    this.out = out;
    this.err = err;
  }

  void run(Scenario fleet) {
    err.println("Loading " + Traffic.HISTORY.toHours() + " hours of simulated traffic...");
    Instant end = Instant.now().minus(HEAD_START);
    Instant reached = end.minus(Traffic.HISTORY);
    var traffic = new Traffic(fleet, reached);
    long requests = 0;
    while (reached.isBefore(end) && server.pause(Duration.ZERO)) {
      reached = reached.plus(LOAD_STEP);
      requests += send(traffic.until(reached));
    }
    // Alerts wait out a backlog, and an incident that began in one would be reported late.
    while (server.pause(RETRY)) {
      if (server.hasStored(requests)) {
        runLive(traffic, reached);
        return;
      }
    }
  }

  private void runLive(Traffic traffic, Instant from) {
    traffic.goLive(Instant.now().minus(HEAD_START));
    announce();
    Instant reached = from;
    do {
      // In steps, so that a laptop's night asleep is not held in memory whole.
      Instant most = reached.plus(LOAD_STEP);
      Instant now = Instant.now();
      reached = most.isBefore(now) ? most : now;
      send(traffic.until(reached));
    } while (server.pause(LIVE_STEP));
  }

  /** An event that is sent twice counts once, so a batch can simply be repeated. */
  private int send(List<Event> events) {
    boolean said = false;
    do {
      try {
        Delivery delivery = server.publisher().begin();
        for (Event event : events) {
          delivery.event(event);
        }
        delivery.await();
        return events.size();
      } catch (PublishException e) {
        if (!said) {
          err.println(e.getMessage() + " Trying again.");
          said = true;
        }
      }
    } while (server.pause(RETRY));
    return 0;
  }

  private void announce() {
    err.println(
        """

        The fleet now runs live. Every 15 minutes one of these happens, the first right now:
          - the node qwen-coder-2 turns slow
          - umbrella's long prompts stall the other tenants of llama-70b
          - initech's traffic surges
        Ctrl-C stops the demo. The next one starts afresh, so send it nothing that you want kept.
        """);
    out.println("Open " + server.url() + " to find them. All of the data is simulated.");
  }
}
