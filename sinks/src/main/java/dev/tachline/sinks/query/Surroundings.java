package dev.tachline.sinks.query;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.RequestColumns;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.sql.Conditions;
import java.util.List;

/** What a chart or a timeline is set against: the SLOs in force, and a request's neighbours. */
public final class Surroundings {
  private static final int SAMPLED_REQUESTS = 20_000;

  /** Rows are found by their finish, so a neighbour that runs on for longer than this is missed. */
  private static final long REACH_MICROS = 3_600_000_000L;

  private final Store store;

  public Surroundings(Store store) {
    this.store = store;
  }

  /** The names of the SLOs that judged the latest of these requests. */
  public List<String> sloNames(RequestFilter filter) {
    return store.read(
        transaction -> {
          Conditions where = filter.conditions(transaction.dialect());
          return transaction.list(
              "SELECT DISTINCT slo FROM (SELECT slo FROM requests"
                  + where.sql()
                  + " ORDER BY finish_us DESC LIMIT "
                  + SAMPLED_REQUESTS
                  + ") latest",
              where.values(),
              row -> row.text("slo"));
        });
  }

  /**
   * The other requests on this one's node whose wait for a first token overlapped its life, those
   * with the most uncached input first. Empty if it has no node or no arrival.
   */
  public List<StoredRequest> startingBeside(RequestRecord request, int limit) {
    String node = request.identity().node();
    Long arrivalMicros = request.arrivalMicros();
    if (node == null || arrivalMicros == null) {
      return List.of();
    }
    Conditions where =
        new Conditions()
            .andWithin("finish_us", arrivalMicros, request.finishMicros() + REACH_MICROS)
            .and("node = ? AND request_id <> ?", node, request.requestId())
            .and("arrival_us < ?", request.finishMicros())
            .and("ttft_us > ? - arrival_us", arrivalMicros);
    return store.read(
        transaction ->
            transaction.list(
                "SELECT "
                    + RequestColumns.WITHOUT_TIMELINE
                    + " FROM requests"
                    + where.sql()
                    + " ORDER BY input_tokens - cached_input_tokens DESC, request_id LIMIT "
                    + limit,
                where.values(),
                RequestColumns::read));
  }
}
