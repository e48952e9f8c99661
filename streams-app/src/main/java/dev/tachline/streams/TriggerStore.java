package dev.tachline.streams;

import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.query.Position;
import org.apache.kafka.streams.query.PositionBound;
import org.apache.kafka.streams.query.Query;
import org.apache.kafka.streams.query.QueryConfig;
import org.apache.kafka.streams.query.QueryResult;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** A store that holds nothing, and runs an action on each write. See {@link BeforeCommit}. */
final class TriggerStore implements KeyValueStore<Bytes, byte[]> {
  private final String name;
  private Runnable action = () -> {};
  private boolean open;

  private TriggerStore(String name) {
    this.name = name;
  }

  /** Carries the action down through Streams' wrappers, which pass on queries they do not know. */
  private record Listen(Runnable action) implements Query<Boolean> {}

  static KeyValueBytesStoreSupplier supplier(String name) {
    return new StoreSupplier(name, "trigger", TriggerStore::new);
  }

  /** Sets the action of the trigger store beneath {@code wrapped}. */
  static void listen(StateStore wrapped, Runnable action) {
    QueryResult<Boolean> result =
        wrapped.query(new Listen(action), PositionBound.unbounded(), new QueryConfig(false));
    if (result.isFailure()) {
      throw new IllegalStateException(
          "Cannot reach the store beneath " + wrapped.name() + ": " + result.getFailureMessage());
    }
  }

  @Override
  @SuppressWarnings("unchecked") // A Listen is a Query<Boolean>, so R is Boolean.
  public <R> QueryResult<R> query(Query<R> query, PositionBound bound, QueryConfig config) {
    if (query instanceof Listen listen) {
      action = listen.action();
      return (QueryResult<R>) QueryResult.forResult(true);
    }
    return QueryResult.forUnknownQueryType(query, this);
  }

  @Override
  public void put(Bytes key, byte[] value) {
    action.run();
  }

  @Override
  public byte @Nullable [] get(Bytes key) {
    return null;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void init(StateStoreContext context, StateStore root) {
    context.register(root, (key, value) -> {});
    open = true;
  }

  @Override
  public void close() {
    open = false;
    action = () -> {};
  }

  @Override
  public boolean persistent() {
    return false;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public Position getPosition() {
    return Position.emptyPosition();
  }

  @Override
  public long approximateNumEntries() {
    return 0;
  }

  @Override
  public byte[] putIfAbsent(Bytes key, byte[] value) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void putAll(List<KeyValue<Bytes, byte[]>> entries) {
    throw new UnsupportedOperationException();
  }

  @Override
  public byte[] delete(Bytes key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public KeyValueIterator<Bytes, byte[]> range(Bytes from, Bytes to) {
    throw new UnsupportedOperationException();
  }

  @Override
  public KeyValueIterator<Bytes, byte[]> all() {
    throw new UnsupportedOperationException();
  }
}
