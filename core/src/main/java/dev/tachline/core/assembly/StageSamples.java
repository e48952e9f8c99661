package dev.tachline.core.assembly;

import dev.tachline.core.request.Identity;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Summary;
import java.time.Duration;
import java.util.Map;

/**
 * Stage timings to add where a closed request was counted, whatever the policy has become since.
 *
 * @param series with only the labels that windows were split by, and without callers' ids
 * @param slo the name of the SLO that judged the request
 * @param window the length of the window that counted it
 */
public record StageSamples(
    Identity series,
    String slo,
    Duration window,
    long finishMicros,
    Map<String, Long> stagesMicros) {
  /** The samples as a summary of no requests. */
  public Summary summary() {
    return summaryOf(stagesMicros);
  }

  static Summary summaryOf(Map<String, Long> stagesMicros) {
    Summary summary = new Summary();
    stagesMicros.forEach(
        (name, micros) -> {
          Distribution sample = new Distribution();
          sample.add(micros.doubleValue());
          summary.mergeStage(name, sample);
        });
    return summary;
  }
}
