package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which names the sink turns away. */
public final class ErasureTable {
  private ErasureTable() {}

  /**
   * One name's erasure.
   *
   * @param readmittedFrom null until the name is given to a new tenant
   * @param droppedRequests those that reached a sink afterwards
   */
  public record Entry(Instant erasedAt, @Nullable Instant readmittedFrom, long droppedRequests) {}

  public static Optional<Entry> find(Transaction transaction, String tenant) throws SQLException {
    return transaction.first(
        "SELECT * FROM erased_tenants WHERE name_sha256 = ?",
        List.of(ErasedTenants.hashOf(tenant)),
        row -> {
          Long readmittedMicros = row.optionalInt64("readmitted_us");
          return new Entry(
              Micros.toInstant(row.int64("erased_us")),
              readmittedMicros == null ? null : Micros.toInstant(readmittedMicros),
              row.int64("dropped_requests"));
        });
  }

  /** Once this is committed, no sink stores anything under the name. */
  public static void bar(Transaction transaction, String tenant) throws SQLException {
    transaction.update(
        "INSERT INTO erased_tenants VALUES (?, ?, ?, NULL, 0) ON CONFLICT (name_sha256)"
            + " DO UPDATE SET erased_us = excluded.erased_us, readmitted_us = NULL",
        ErasedTenants.hashOf(tenant),
        tenant.getBytes(UTF_8).length,
        transaction.nowMicros());
  }

  /** The time is rounded up to a whole minute, which cuts no window and no row of the ledger. */
  public static void readmit(Transaction transaction, String tenant, long fromMicros)
      throws SQLException {
    transaction.update(
        "UPDATE erased_tenants SET readmitted_us = ? WHERE name_sha256 = ?",
        Level.ceiling(fromMicros, Level.MINUTES.micros),
        ErasedTenants.hashOf(tenant));
  }

  static ErasedTenants read(Transaction transaction) throws SQLException {
    Map<String, Long> untilMicros = new HashMap<>();
    Set<Integer> nameBytes = new HashSet<>();
    transaction.query(
        "SELECT * FROM erased_tenants",
        List.of(),
        row -> {
          untilMicros.put(
              row.text("name_sha256"),
              requireNonNullElse(row.optionalInt64("readmitted_us"), Long.MAX_VALUE));
          nameBytes.add(row.int32("name_bytes"));
        });
    return new ErasedTenants(Map.copyOf(untilMicros), Set.copyOf(nameBytes));
  }

  static void countDropped(Transaction transaction, List<RequestRecord> dropped)
      throws SQLException {
    Map<String, Long> counts = new HashMap<>();
    dropped.forEach(request -> counts.merge(request.identity().tenant(), 1L, Long::sum));
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      transaction.update(
          "UPDATE erased_tenants SET dropped_requests = dropped_requests + ? WHERE name_sha256 = ?",
          count.getValue(),
          ErasedTenants.hashOf(count.getKey()));
    }
  }
}
