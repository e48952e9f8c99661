package dev.tachline.app.serve;

import dev.tachline.core.summary.GroupBy;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A server with every role, as seen by code that runs beside it in the same process. */
public final class ReadyServer {
  private final String url;
  private final Parts parts;
  private final Lifetime lifetime;

  ReadyServer(String url, Parts parts, Lifetime lifetime) {
    this.url = url;
    this.parts = parts;
    this.lifetime = lifetime;
  }

  public String url() {
    return url;
  }

  public EventPublisher publisher() {
    return parts.publisher.ifStarted().orElseThrow();
  }

  /** Whether a summary of all time counts this many requests. */
  public boolean hasStored(long requests) {
    Store store = parts.store.ifStarted().orElseThrow();
    var all = new SummaryQuery(null, null, new GroupBy(List.of()), Map.of());
    // The tally is cheap to ask for, and gets there first.
    return store.status().events().read() >= requests
        && store.summary(all).groups().stream()
            .anyMatch(group -> group.summary().requests() >= requests);
  }

  /** Waits that long, or less if the server is to stop. Returns whether to go on. */
  public boolean pause(Duration time) {
    return lifetime.pause(time);
  }
}
