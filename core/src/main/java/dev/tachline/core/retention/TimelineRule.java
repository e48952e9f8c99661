package dev.tachline.core.retention;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.RequestRecord;
import java.time.Duration;

/**
 * Which stored requests keep the time of each chunk: those that missed their SLO or stalled, and a
 * sample of the rest.
 *
 * @param stall a longer gap between two chunks is a stall, whatever the SLO says
 * @param sample the share of the rest, from 0 to 1
 * @param maxChunks a longer timeline keeps only its beginning
 */
public record TimelineRule(Duration stall, double sample, int maxChunks) {
  /** A request record in Kafka carries about this many. */
  public static final int CHUNK_LIMIT = 65_536;

  public static final TimelineRule DEFAULT =
      new TimelineRule(Duration.ofMillis(500), 0.05, CHUNK_LIMIT);

  /** The sample goes by the id alone, so every sink and every replay picks the same requests. */
  public boolean keeps(RequestRecord request) {
    Long maxGapMicros = request.latency().maxGapMicros();
    return request.judgement().verdict() == Verdict.BAD
        || (maxGapMicros != null && maxGapMicros > Micros.of(stall))
        || (double) (RequestHash.of(request.requestId()).low() >>> 11) * 0x1p-53 < sample;
  }
}
