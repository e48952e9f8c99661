package dev.tachline.app.serve;

import dev.tachline.gateway.publish.EventPublisher;
import java.time.Duration;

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

  /** How many events the stored results account for. */
  public long storedEvents() {
    return parts.store.ifStarted().orElseThrow().status().events().read();
  }

  /** Waits that long, or less if the server is to stop. Returns whether to go on. */
  public boolean pause(Duration time) {
    return lifetime.pause(time);
  }
}
