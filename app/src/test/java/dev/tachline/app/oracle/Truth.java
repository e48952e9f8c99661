package dev.tachline.app.oracle;

import dev.tachline.core.event.Status;
import java.util.Arrays;

/**
 * What really happened to one request, before it was cut into events.
 *
 * @param chunkMicros when each chunk came
 * @param hole a position whose chunk is never sent, or -1
 * @param status {@code LOST} when the end is never sent
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Truth(
    String id,
    String model,
    String tenant,
    String node,
    long arrivalMicros,
    long[] chunkMicros,
    int[] counts,
    int hole,
    long finishMicros,
    Status status,
    long input,
    long cached,
    long queueMicros) {

  long output() {
    return Arrays.stream(counts).sum();
  }
}
