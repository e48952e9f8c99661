package dev.tachline.sinks.query;

import dev.tachline.sinks.RequestColumns;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.query.RequestOrder.Position;
import dev.tachline.sinks.sql.Conditions;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds stored requests. */
public final class RequestSearch {
  private final Store store;

  public RequestSearch(Store store) {
    this.store = store;
  }

  /** The requests come without their timelines. {@code after} is null for the first page. */
  public Page<StoredRequest, Position> page(
      RequestFilter filter, RequestOrder order, @Nullable Position after, int limit) {
    List<StoredRequest> rows =
        store.read(
            transaction -> {
              Conditions where = filter.conditions(transaction.dialect());
              if (after != null) {
                order.skipTo(after, where);
              }
              String sql = select(RequestColumns.WITHOUT_TIMELINE, where, order);
              return transaction.list(
                  sql + " LIMIT " + (limit + 1), where.values(), RequestColumns::read);
            });
    return Page.of(rows, limit, last -> order.positionOf(last.request()));
  }

  /** Hands over any number of requests in order of finish, from one snapshot, one at a time. */
  public void scan(RequestFilter filter, boolean withTimelines, Consumer<StoredRequest> reader) {
    String columns = withTimelines ? "*" : RequestColumns.WITHOUT_TIMELINE;
    store.read(
        transaction -> {
          Conditions where = filter.conditions(transaction.dialect());
          transaction.query(
              select(columns, where, RequestOrder.OLDEST_FIRST),
              where.values(),
              row -> reader.accept(RequestColumns.read(row)));
          return true;
        });
  }

  private static String select(String columns, Conditions where, RequestOrder order) {
    return "SELECT " + columns + " FROM requests" + where.sql() + order.sql();
  }
}
