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
    Instant seam = Instant.now().minus(HEAD_START);
    var traffic = new Traffic(fleet, seam);
    Instant reached = seam.minus(Traffic.HISTORY);
    long sent = 0;
    long history = 0;
    boolean announced = false;
    // In steps, so that neither the history nor a laptop's night asleep is held whole.
    while (server.pause(reached.plus(LOAD_STEP).isBefore(seam) ? Duration.ZERO : LIVE_STEP)) {
      Instant next = reached.plus(LOAD_STEP);
      Instant now = Instant.now();
      boolean inHistory = reached.isBefore(seam);
      reached = next.isBefore(now) ? next : now;
      sent += send(traffic.until(reached));
      if (inHistory) {
        history = sent;
      } else if (!announced && server.storedEvents() >= history) {
        announce();
        announced = true;
      }
    }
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
          - initech's traffic surges
          - umbrella's long prompts stall the other tenants of llama-70b
        Ctrl-C stops the demo.
        """);
    out.println("Open " + server.url() + " to find them. All of the data is simulated.");
  }
}
