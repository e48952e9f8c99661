package dev.tachline.core.alert.judge;

import dev.tachline.core.event.Micros;
import java.time.Duration;

/**
 * When the rules are applied, on the log's clock.
 *
 * @param live the pipeline has caught up, so this is the present
 * @param resumedMicros the end of the last hole in the log's time; 0 if there was none
 * @param witnessedMicros since when the judge has been live without a break
 */
record Moment(long nowMicros, boolean live, long resumedMicros, long witnessedMicros) {
  long ago(Duration span) {
    return nowMicros - Micros.of(span);
  }
}
