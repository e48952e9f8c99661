package dev.tachline.sinks;

import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this process knows of erasures, which any process that shares the store can make. */
public final class ErasureWatch {
  private static final Logger LOG = LoggerFactory.getLogger(ErasureWatch.class);

  private final Store store;
  private final List<Consumer<ErasedTenants>> followers = new CopyOnWriteArrayList<>();
  private volatile ErasedTenants known = ErasedTenants.NONE;
  private ErasedTenants told = ErasedTenants.NONE;

  ErasureWatch(Store store) {
    this.store = store;
  }

  /** Never waits. A running sink keeps it within a second or two of the store. */
  public ErasedTenants known() {
    return known;
  }

  /** Asks the store. While that is away, what was known stands. */
  public void refresh() {
    try {
      store.read(this::load);
    } catch (StoreException e) {
      LOG.debug("The erased tenants were not read.", e);
    }
  }

  /** Tells the follower of each change on the sink's thread, so after all windows stored before. */
  public void follow(Consumer<ErasedTenants> follower) {
    followers.add(follower);
  }

  void tellFollowers() {
    ErasedTenants now = store.read(this::load);
    if (!now.equals(told)) {
      told = now;
      followers.forEach(follower -> follower.accept(now));
    }
  }

  ErasedTenants load(Transaction transaction) throws SQLException {
    ErasedTenants now = ErasureTable.read(transaction);
    known = now;
    return now;
  }
}
