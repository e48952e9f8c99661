package dev.tachline.flink.state;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.flink.types.HashSerializer;
import dev.tachline.topics.feed.Cuts;
import java.io.IOException;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Under the current key: the requests that began before a range, and how many the range cut. */
public final class CutState implements Cuts.Earlier {
  private final MapState<RequestHash, Boolean> earlier;
  private final ValueState<Long> count;

  public CutState(KeyedStateStore store) {
    earlier =
        store.getMapState(
            new MapStateDescriptor<>("earlier", new HashSerializer(), BooleanSerializer.INSTANCE));
    count = store.getState(new ValueStateDescriptor<>("cut", LongSerializer.INSTANCE));
  }

  @Override
  public @Nullable Boolean get(RequestHash request) {
    try {
      return earlier.get(request);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public void put(RequestHash request, boolean reported) {
    try {
      earlier.put(request, reported);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  public long count() {
    try {
      return requireNonNullElse(count.value(), 0L);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public void countOne() {
    try {
      count.update(count() + 1);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static FlinkRuntimeException failure(Exception cause) {
    return new FlinkRuntimeException(
        "Cannot use the state of requests that the range cuts.", cause);
  }
}
