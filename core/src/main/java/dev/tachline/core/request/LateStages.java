package dev.tachline.core.request;

import java.util.Map;

/**
 * The stages of a request that gained some after its record was published.
 *
 * @param finishMicros as in the record, which tells apart the uses of one id
 * @param stagesMicros all of its stages, so that each of these replaces the one before
 */
public record LateStages(String requestId, long finishMicros, Map<String, Long> stagesMicros) {
  public LateStages {
    stagesMicros = Map.copyOf(stagesMicros);
  }
}
