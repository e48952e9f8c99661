package dev.tachline.core.scenario;

import dev.tachline.core.event.Micros;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that goes wrong for a while.
 *
 * @param at from the start of the run
 * @param lasts null for the rest of the run
 * @param every from one start to the next; null if it happens once
 * @param size how bad it is, in the unit that its {@link Kind} gives
 * @param ratePerSecond of the long prompts of {@link Kind#PREFILL_INTERFERENCE}
 * @param stage the one that {@link Kind#SLOW_STAGE} delays
 */
public record Incident(
    Kind kind,
    Duration at,
    @Nullable Duration lasts,
    @Nullable Duration every,
    Scope scope,
    double size,
    double ratePerSecond,
    String stage) {

  /** The causes that a diagnosis names, and two ways for a node to stop. */
  public enum Kind {
    /** Arrivals are multiplied by the size. */
    TRAFFIC_UP(4),
    /** The size is the share of batch slots that is lost. */
    CAPACITY_DOWN(0.8),
    /** Prompts are multiplied by the size. */
    LONGER_PROMPTS(3),
    /** The size is the share of cache hits that is lost. */
    CACHE_HITS_DOWN(0.9),
    /** The cost of decoding is multiplied by the size. */
    SLOW_DECODE(2),
    /** A tenant also sends prompts of about as many tokens as the size. */
    PREFILL_INTERFERENCE(20_000),
    /** The cost of a transfer is multiplied by the size. */
    KV_TRANSFER(20),
    /** The size is the mean number of seconds added to a stage. */
    SLOW_STAGE(1),
    /** The size is the share of requests that fail. */
    ERRORS(0.2),
    /** The node takes requests, and produces no tokens. */
    HUNG_NODE(1),
    /** The node's requests vanish without an end, and it gets no more. */
    DEAD_NODE(1);

    private final double defaultSize;

    Kind(double defaultSize) {
      this.defaultSize = defaultSize;
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What an incident touches. Null means any. */
  public record Scope(@Nullable String model, @Nullable String tenant, @Nullable String node) {
    public static final Scope ALL = new Scope(null, null, null);

    public boolean covers(Scope place) {
      return (model == null || model.equals(place.model))
          && (tenant == null || tenant.equals(place.tenant))
          && (node == null || node.equals(place.node));
    }
  }

  /** One of the default size that lasts for the rest of the run. */
  public static Incident of(Kind kind, Duration at, Scope scope) {
    return new Incident(kind, at, null, null, scope, kind.defaultSize, 0.2, "retrieval");
  }

  public Incident withSize(double other) {
    return new Incident(kind, at, lasts, every, scope, other, ratePerSecond, stage);
  }

  public Incident lasting(Duration other) {
    return new Incident(kind, at, other, every, scope, size, ratePerSecond, stage);
  }

  public boolean isActive(long elapsedMicros) {
    long sinceMicros = elapsedMicros - Micros.of(at);
    if (sinceMicros < 0) {
      return false;
    }
    return lasts == null
        || (every == null ? sinceMicros : sinceMicros % Micros.of(every)) < Micros.of(lasts);
  }
}
