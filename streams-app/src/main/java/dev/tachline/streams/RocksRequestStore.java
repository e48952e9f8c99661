package dev.tachline.streams;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.assembly.RequestStore;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * The assembler's entries in RocksDB, by hash. An entry too long for one changelog record continues
 * under the same hash with a piece number.
 */
final class RocksRequestStore implements RequestStore {
  private static final int HASH_BYTES = 16;
  private static final int PIECE_BYTES = 256 * 1024;
  private static final int SWEEPS_PER_HORIZON = 4;
  private static final int MAX_SWEEP_ENTRIES = 100_000;

  private final KeyValueStore<Bytes, byte[]> store;

  /** Starts anywhere, so that frequent restarts do not sweep only the first keys. */
  private @Nullable Bytes sweepFrom =
      key(new RequestHash(ThreadLocalRandom.current().nextLong(), 0));

  RocksRequestStore(KeyValueStore<Bytes, byte[]> store) {
    this.store = store;
  }

  @Override
  public byte @Nullable [] get(RequestHash id) {
    Bytes key = key(id);
    byte[] piece = store.get(key);
    if (piece == null || piece.length < PIECE_BYTES) {
      return piece;
    }
    ByteArrayOutputStream entry = new ByteArrayOutputStream();
    for (int number = 1; piece.length == PIECE_BYTES; number++) {
      entry.writeBytes(piece);
      piece = store.get(pieceKey(key, number));
    }
    entry.writeBytes(piece);
    return entry.toByteArray();
  }

  /** A full piece is always followed by another, which may be empty. */
  @Override
  public void put(RequestHash id, byte[] entry) {
    Bytes key = key(id);
    if (entry.length < PIECE_BYTES) {
      store.put(key, entry);
      return;
    }
    for (int number = 0; number * PIECE_BYTES <= entry.length; number++) {
      int from = number * PIECE_BYTES;
      store.put(
          number == 0 ? key : pieceKey(key, number),
          Arrays.copyOfRange(entry, from, Math.min(entry.length, from + PIECE_BYTES)));
    }
  }

  @Override
  public void remove(RequestHash id) {
    Bytes key = key(id);
    byte[] piece = store.delete(key);
    for (int number = 1; piece != null && piece.length == PIECE_BYTES; number++) {
      piece = store.delete(pieceKey(key, number));
    }
  }

  /**
   * Looks at one second's share of the entries, and deletes those that have expired or that have
   * moved to another partition.
   */
  void sweep(Duration horizon, Predicate<byte[]> expired, Predicate<RequestHash> moved) {
    long share =
        store.approximateNumEntries() * SWEEPS_PER_HORIZON / Math.max(1, horizon.toSeconds());
    long left = Math.min(MAX_SWEEP_ENTRIES, 64 + share);
    List<Bytes> doomed = new ArrayList<>();
    try (KeyValueIterator<Bytes, byte[]> entries = store.range(sweepFrom, null)) {
      sweepFrom = null;
      boolean doomPieces = false;
      while (entries.hasNext() && sweepFrom == null) {
        KeyValue<Bytes, byte[]> entry = entries.next();
        boolean first = entry.key.get().length == HASH_BYTES;
        if (first && left-- == 0) {
          sweepFrom = entry.key;
        } else {
          // Later pieces sort right after their first, and share its fate.
          doomPieces =
              first ? expired.test(entry.value) || moved.test(hashOf(entry.key.get())) : doomPieces;
          if (doomPieces) {
            doomed.add(entry.key);
          }
        }
      }
    }
    doomed.forEach(key -> store.put(key, null));
  }

  /** The hash in the key of any piece. */
  static RequestHash hashOf(byte[] key) {
    ByteBuffer bytes = ByteBuffer.wrap(key);
    return new RequestHash(bytes.getLong(), bytes.getLong());
  }

  private static Bytes key(RequestHash id) {
    return Bytes.wrap(ByteBuffer.allocate(HASH_BYTES).putLong(id.high()).putLong(id.low()).array());
  }

  private static Bytes pieceKey(Bytes first, int number) {
    return Bytes.wrap(
        ByteBuffer.allocate(HASH_BYTES + Integer.BYTES).put(first.get()).putInt(number).array());
  }
}
