package dev.tachline.sinks;

import dev.tachline.core.policy.Policy;
import dev.tachline.core.retention.Retention;
import dev.tachline.core.summary.Report;
import dev.tachline.core.window.WindowPart;
import dev.tachline.sinks.sql.Database;
import dev.tachline.sinks.sql.Migrations;
import dev.tachline.sinks.sql.Transaction.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * The SQL store. Any thread may query it while a sink writes, and each query sees whole
 * transactions. A method that fails throws {@link StoreException}.
 */
public final class Store implements AutoCloseable {
  private static final String OPEN = "Cannot open the store at ";
  private static final String READ = "Cannot read the store at ";
  private static final String WRITE = "Cannot write to the store at ";

  /** Each has a folder of migration scripts. */
  private static final List<String> PARTS = List.of("tables", "billing", "query");

  private final Sessions sessions;
  private final Retention retention;
  private final RequestTable requests;
  private final ErasureWatch erasures = new ErasureWatch(this);
  private final List<Consumer<List<WindowPart>>> watchers = new CopyOnWriteArrayList<>();

  /** What came of a batch that was stored. */
  record Written(int resentRequests) {}

  private Store(
      Database database, Retention retention, InstantSource clock, List<RequestHook> hooks) {
    this.sessions = new Sessions(database, clock);
    this.retention = retention;
    this.requests = new RequestTable(RequestIndex.of(database), retention.timelines(), hooks);
  }

  /**
   * Checks a URL without connecting.
   *
   * @throws IllegalArgumentException with a message for the user, which holds no password
   */
  public static void checkUrl(String jdbcUrl) {
    Database.at(jdbcUrl).close();
  }

  /** Opens the store with the default retention. */
  public static Store open(String jdbcUrl) {
    return open(jdbcUrl, Retention.DEFAULT);
  }

  /**
   * Opens the store, creating it or bringing it up to the current format.
   *
   * @param retention applied by a sink that writes through this store
   */
  public static Store open(String jdbcUrl, Retention retention) {
    return open(jdbcUrl, retention, InstantSource.system(), RequestHook.installed());
  }

  static Store open(
      String jdbcUrl, Retention retention, InstantSource clock, List<RequestHook> hooks) {
    Store store = new Store(databaseAt(jdbcUrl), retention, clock, hooks);
    try {
      return store.sessions.write(
          OPEN,
          transaction -> {
            for (String part : PARTS) {
              Migrations.apply(transaction, part);
            }
            store.erasures.load(transaction);
            return store;
          });
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** Opens a store that is already there and in the current format, and changes nothing. */
  public static Store openExisting(String jdbcUrl) {
    Database database = databaseAt(jdbcUrl);
    Path file = database.file();
    if (file != null && !Files.exists(file)) {
      throw new StoreException(OPEN + file + ": there is no such file.");
    }
    Store store =
        new Store(database, Retention.DEFAULT, InstantSource.system(), RequestHook.installed());
    try {
      return store.sessions.read(
          OPEN,
          transaction -> {
            for (String part : PARTS) {
              Migrations.requireCurrent(transaction, part);
            }
            return store;
          });
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static Database databaseAt(String jdbcUrl) {
    try {
      return Database.at(jdbcUrl);
    } catch (IllegalArgumentException e) {
      throw new StoreException(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Gives the watcher each batch of window parts that this process has committed. It must be quick.
   */
  public void watchWindows(Consumer<List<WindowPart>> watcher) {
    watchers.add(watcher);
  }

  public ErasureWatch erasures() {
    return erasures;
  }

  /** Says how the pipeline cuts windows from now on, so that a corrected cost finds its own. */
  public void expectWindowsOf(Policy policy) {
    write(
        transaction -> {
          GridTable.add(transaction, policy);
          return true;
        });
  }

  /** Runs queries on one snapshot. */
  public <T> T read(Work<T> work) {
    return sessions.read(READ, work);
  }

  /**
   * Commits if the work returns, and rolls back if it throws. Writes take turns, across threads and
   * processes, so keep the work short: the sink waits for it.
   */
  public <T> T write(Work<T> work) {
    return sessions.write(WRITE, work);
  }

  /** Runs the work as a write, and then undoes all that it did. */
  public <T> T rehearse(Work<T> work) {
    return sessions.rehearse(READ, work);
  }

  /**
   * Stores rows and offsets together. Stores nothing, and is empty, if another sink got ahead. The
   * batch loses what belongs to erased tenants.
   */
  Optional<Written> write(Batch batch, List<OffsetTable.Advance> advances) {
    Optional<Written> written =
        write(
            transaction -> {
              if (!OffsetTable.advance(transaction, advances)) {
                return Optional.empty();
              }
              ErasureTable.countDropped(transaction, batch.screen(ErasureTable.read(transaction)));
              int resent = requests.write(transaction, batch.requests, batch.lateStages);
              PendingParts.write(transaction, batch.windows, batch.fleetOnly);
              DeadLetterTable.write(transaction, batch.deadLetters);
              ProgressTable.write(transaction, batch.progress.values());
              return Optional.of(new Written(resent));
            });
    if (written.isPresent() && !batch.windows.isEmpty()) {
      watchers.forEach(watcher -> watcher.accept(batch.windows));
    }
    return written;
  }

  public Report summary(SummaryQuery query) {
    return coveredSummary(query).report();
  }

  public CoveredReport coveredSummary(SummaryQuery query) {
    return read(transaction -> Summaries.of(transaction, query));
  }

  /**
   * Summaries step by step through time.
   *
   * @throws IllegalArgumentException with a message for the user, if the answer would be too large
   */
  public Series series(SeriesQuery query) {
    return read(transaction -> SeriesBuilder.build(transaction, query));
  }

  public Optional<StoredRequest> request(String requestId) {
    return read(transaction -> RequestTable.find(transaction, requestId));
  }

  public StoreStatus status() {
    return read(
        transaction ->
            ProgressTable.status(transaction, DeadLetterTable.countByFault(transaction)));
  }

  /** Whether a query would be answered now. Never throws. */
  public boolean isAvailable() {
    try {
      return read(transaction -> transaction.number("SELECT max(version) FROM store_format")) > 0;
    } catch (StoreException e) {
      return false;
    }
  }

  /** The status without its count of dead letters, which needs a scan. */
  public StoreStatus totals() {
    return read(transaction -> ProgressTable.status(transaction, Map.of()));
  }

  Map<TopicPartition, OffsetTable.Position> positions() {
    return read(OffsetTable::read);
  }

  /** Sets where to begin, for the partitions that have no position yet. */
  void begin(Map<TopicPartition, OffsetTable.Position> starts) {
    write(
        transaction -> {
          OffsetTable.addMissing(transaction, starts);
          return true;
        });
  }

  /** Merges a page of the pending window parts into every level, and returns where it ended. */
  long rollUpPage(long afterKey) {
    return write(transaction -> RollUp.page(transaction, afterKey));
  }

  /** Deletes a bounded share of what has outlived its retention. True if more may be left. */
  boolean expire() {
    return write(
        transaction -> {
          DeadLetterTable.expire(transaction, retention.deadLetters());
          LateStagesTable.expire(transaction);
          boolean moreRequests = requests.expire(transaction, retention.requests());
          return Spans.expire(transaction, retention) || moreRequests;
        });
  }

  /** Takes a turn for each slice of the table, up to whatever has been stored meanwhile. */
  void deleteRequestsOf(String tenant) {
    long after = read(transaction -> transaction.number("SELECT expired FROM request_sequence"));
    while (after != Long.MAX_VALUE) {
      long from = after;
      after = write(transaction -> requests.deleteSlice(transaction, tenant, from));
    }
  }

  void tidy() {
    sessions.tidy(WRITE);
  }

  /** Waits for work in progress. */
  @Override
  public void close() {
    sessions.close(requests::close);
  }
}
