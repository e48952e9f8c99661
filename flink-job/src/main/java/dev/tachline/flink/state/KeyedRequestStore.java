package dev.tachline.flink.state;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.assembly.RequestStore;
import dev.tachline.core.join.JoinTask;
import dev.tachline.flink.types.HashSerializer;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * The assembler's entries under the current key. A map in Flink can be walked only from its start,
 * so they are spread over many small maps, which the sweep takes in turn.
 */
public final class KeyedRequestStore implements RequestStore, JoinTask.Sweeper {
  private static final int BUCKET_BITS = 12;
  private static final int BUCKETS = 1 << BUCKET_BITS;
  private static final int SWEEPS_PER_HORIZON = 4;
  private static final int MAX_SWEEP_BUCKETS = 64;
  private static final int MAX_SWEEP_ENTRIES = 100_000;

  private final MapStateDescriptor<RequestHash, byte[]> descriptor =
      new MapStateDescriptor<>(
          "requests", new HashSerializer(), BytePrimitiveArraySerializer.INSTANCE);
  private final KeyedStateBackend<?> backend;

  /** Starts anywhere, so that frequent restarts do not sweep only the first buckets. */
  private int nextBucket = ThreadLocalRandom.current().nextInt(BUCKETS);

  private double dueBuckets;

  public KeyedRequestStore(KeyedStateBackend<?> backend) {
    this.backend = backend;
  }

  @Override
  public byte @Nullable [] get(RequestHash key) {
    try {
      return bucketOf(key).get(key);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public void put(RequestHash key, byte[] entry) {
    try {
      bucketOf(key).put(key, entry);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public void remove(RequestHash key) {
    try {
      bucketOf(key).remove(key);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public void sweep(Duration horizon, Predicate<byte[]> expired) {
    double share =
        (double) BUCKETS * SWEEPS_PER_HORIZON / (double) Math.max(1, horizon.toSeconds());
    dueBuckets = Math.min(MAX_SWEEP_BUCKETS, dueBuckets + share);
    try {
      for (int seen = 0; dueBuckets >= 1 && seen < MAX_SWEEP_ENTRIES; dueBuckets--) {
        seen += sweep(bucket(nextBucket), expired);
        nextBucket = (nextBucket + 1) % BUCKETS;
      }
    } catch (Exception e) {
      throw failure(e);
    }
  }

  private static int sweep(MapState<RequestHash, byte[]> bucket, Predicate<byte[]> expired)
      throws Exception {
    int seen = 0;
    for (Iterator<Map.Entry<RequestHash, byte[]>> entries = bucket.iterator();
        entries.hasNext();
        seen++) {
      if (expired.test(entries.next().getValue())) {
        entries.remove();
      }
    }
    return seen;
  }

  private MapState<RequestHash, byte[]> bucketOf(RequestHash key) throws Exception {
    return bucket((int) (key.high() >>> (Long.SIZE - BUCKET_BITS)));
  }

  private MapState<RequestHash, byte[]> bucket(int number) throws Exception {
    return backend.getPartitionedState(number, IntSerializer.INSTANCE, descriptor);
  }

  private static FlinkRuntimeException failure(Exception cause) {
    return new FlinkRuntimeException("Cannot use the store of finished requests.", cause);
  }
}
