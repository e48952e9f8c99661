package dev.tachline.core.diagnosis;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What diagnosis keeps of one request. Durations are microseconds, and NaN when unknown. */
final class Observation {
  static final String NO_NODE = "";

  private static final double HUNG_MICROS = 20e6;

  final String model;
  final String tenant;
  final String node;
  final Status status;

  /** Whether it is on the side to explain, and not in the baseline. */
  final boolean suspect;

  final long arrivalMicros;
  final long finishMicros;
  final int parentHash;
  final double inputTokens;
  final double cachedTokens;
  final double outputTokens;
  final double ttft;
  final double tpot;
  final Gaps gaps;
  final Map<String, Long> stages;
  private final double outside;

  /** The TTFT, or the least that it can be for a request that never had a first token. */
  double waited;

  /** It ended in an error or a refusal, or was given up as lost. */
  boolean failed;

  boolean retry;

  // The rest is set by Occupancy, from the other requests on its node.
  double decodersAtFirstToken = Double.NaN;
  double meanDecoders = Double.NaN;
  double meanContextTokens = Double.NaN;
  double prefillTokensPerToken = Double.NaN;

  Observation(RequestRecord request, long arrivalMicros, boolean suspect) {
    Identity identity = request.identity();
    String parentId = identity.parentId();
    this.model = identity.model().intern();
    this.tenant = identity.tenant().intern();
    this.node = requireNonNullElse(identity.node(), NO_NODE).intern();
    this.status = request.status();
    this.suspect = suspect;
    this.arrivalMicros = arrivalMicros;
    this.finishMicros = request.finishMicros();
    this.parentHash = parentId == null ? 0 : parentId.hashCode();
    this.inputTokens =
        request.tokens().input() > 0 ? (double) request.tokens().input() : Double.NaN;
    // A request that never got going has no cache count to report.
    this.cachedTokens = status == Status.OK ? (double) request.tokens().cachedInput() : Double.NaN;
    this.outputTokens = status == Status.OK ? (double) request.tokens().output() : Double.NaN;
    this.ttft = known(request.latency().ttftMicros());
    this.tpot = status == Status.OK ? known(request.latency().tpotMicros()) : Double.NaN;
    this.gaps = Gaps.of(request);
    this.stages = request.stagesMicros();
    this.outside =
        stages.entrySet().stream()
            .filter(stage -> isOutsideStage(stage.getKey()) && !((double) stage.getValue() > ttft))
            .mapToDouble(Map.Entry::getValue)
            .sum();
    this.waited = ttft;
    this.failed = status == Status.ERROR || status == Status.THROTTLED;
  }

  static double known(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }

  boolean hasFirstToken() {
    return !Double.isNaN(ttft);
  }

  /** A reply that was not streamed counts as decoding from its arrival. */
  long firstTokenMicros() {
    return arrivalMicros + (hasFirstToken() ? (long) ttft : 0);
  }

  double e2e() {
    return status == Status.OK && finishMicros > arrivalMicros
        ? (double) (finishMicros - arrivalMicros)
        : Double.NaN;
  }

  boolean isStranded() {
    return status == Status.LOST || waited > HUNG_MICROS || gaps.longestLater() > HUNG_MICROS;
  }

  double uncachedTokens() {
    return inputTokens - cachedTokens;
  }

  double stage(String name) {
    return known(stages.get(name));
  }

  /** The TTFT without the stages before the engine, such as retrieval. */
  double engineWait() {
    return Math.max(0, waited - outside);
  }

  static boolean isOutsideStage(String name) {
    return switch (name) {
      case "queue", "prefill", "kv_transfer", "decode", "inference" -> false;
      default -> true;
    };
  }
}
