package dev.tachline.emitter;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a request when it arrives. For one thread, and one call of {@link #start()}.
 * Null and empty text mean absent. Text over 256 bytes is shortened.
 */
public final class Arrival {
  private final OpenGenerations open;
  private final Meters meters;
  private final @Nullable String model;
  private final Map<String, String> labels = new HashMap<>();
  private @Nullable String id;
  private @Nullable String tenant;
  private @Nullable String node;
  private @Nullable String useCase;
  private @Nullable String parentId;
  private @Nullable String traceId;
  private @Nullable Long inputTokens;
  private boolean streamed = true;

  Arrival(OpenGenerations open, @Nullable String model) {
    this.open = open;
    this.meters = open.meters();
    this.model = Texts.fit(model, meters);
  }

  /**
   * Replaces the random request id. An id that was used in the last day is a duplicate and is not
   * billed, so give a caller's own id to {@link #parentId} instead.
   */
  public Arrival id(@Nullable String id) {
    this.id = Texts.fit(id, meters);
    return this;
  }

  /** Who is billed. */
  public Arrival tenant(@Nullable String tenant) {
    this.tenant = Texts.fit(tenant, meters);
    return this;
  }

  /** The server that answers. */
  public Arrival node(@Nullable String node) {
    this.node = Texts.fit(node, meters);
    return this;
  }

  /** The kind of work, such as {@code chat}. */
  public Arrival useCase(@Nullable String useCase) {
    this.useCase = Texts.fit(useCase, meters);
    return this;
  }

  /** A dimension of your own. The first 16 names are kept, the emitter's own among them. */
  public Arrival label(String name, @Nullable String value) {
    String key = Texts.fit(name, meters);
    String text = Texts.fit(value, meters);
    if (key == null || (labels.size() >= Limits.MAX_LABELS && !labels.containsKey(key))) {
      meters.repaired(Repair.LABEL);
    } else if (text != null) {
      labels.put(key, text);
    }
    return this;
  }

  /** The caller's own id for the request, shared by its retries. */
  public Arrival parentId(@Nullable String parentId) {
    this.parentId = Texts.fit(parentId, meters);
    return this;
  }

  /** The trace that the request is part of. */
  public Arrival traceId(@Nullable String traceId) {
    this.traceId = Texts.fit(traceId, meters);
    return this;
  }

  /** The whole prompt, cached tokens included. {@link Generation#inputTokens} replaces it. */
  public Arrival inputTokens(long tokens) {
    inputTokens = Result.count(tokens, meters);
    return this;
  }

  /**
   * False for a reply that comes in one piece. It is reported only when it finishes, with no time
   * to first token, so its wait is never taken for a hang. A chunk makes it streamed after all.
   */
  public Arrival streamed(boolean streamed) {
    this.streamed = streamed;
    return this;
  }

  /** Reports that the request arrived now. */
  public Generation start() {
    long nowNanos = System.nanoTime();
    return start(RequestClock.of(nowNanos, nowNanos, meters));
  }

  /** Reports that the request arrived at an earlier reading of {@link System#nanoTime()}. */
  public Generation start(long nanoTime) {
    return start(RequestClock.of(nanoTime, System.nanoTime(), meters));
  }

  Arrival labels(Map<String, String> shared) {
    shared.forEach(this::label);
    return this;
  }

  private Generation start(RequestClock clock) {
    String requestId = id == null ? UUID.randomUUID().toString() : id;
    Recording recording =
        new Recording(
            open,
            new Narrator(requestId, clock, inputTokens, streamed, meters),
            new Attribution(model, tenant, node, useCase, labels, parentId, traceId));
    recording.begin();
    return new Generation(requestId, recording, meters);
  }
}
