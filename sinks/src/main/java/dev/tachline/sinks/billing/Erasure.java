package dev.tachline.sinks.billing;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What erasing a tenant removes, or removed. The counts are from before anything was deleted.
 *
 * @param changed false for a preview
 * @param erasedAt null if the name was never erased
 * @param readmittedFrom null unless the name was given to a new tenant after that
 * @param droppedRequests those that came under the name while it was erased
 * @param summaryRows its windows and their rollups
 * @param invoicesErased by number, as are those kept
 */
public record Erasure(
    String tenant,
    boolean changed,
    @Nullable Instant erasedAt,
    @Nullable Instant readmittedFrom,
    long droppedRequests,
    long requests,
    long summaryRows,
    long ledgerRows,
    long deadLetters,
    Unbilled unbilled,
    List<String> invoicesErased,
    List<String> invoicesKept,
    List<String> notes) {

  /**
   * What no closed invoice has settled.
   *
   * @param amounts exact, by currency
   */
  public record Unbilled(
      long requests, long unpricedRequests, Map<String, BigDecimal> amounts, long credits) {}
}
