package dev.tachline.core.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;

/**
 * A request id as 128 bits: its XXH3 hash, with Kafka's hash of it in place of the low half of
 * {@code high}. So a saved entry shows its partition, however many there come to be. Saved state is
 * keyed by it, so the function must never change.
 */
public record RequestHash(long high, long low) {
  private static final Hasher128 HASHER = Hashing.xxh3_128();
  private static final long LOW_HALF = 0xffff_ffffL;

  public static RequestHash of(String requestId) {
    byte[] id = requestId.getBytes(UTF_8);
    HashValue128 hash = HASHER.hashBytesTo128Bits(id);
    return new RequestHash(
        (hash.getMostSignificantBits() & ~LOW_HALF) | (Murmur2.of(id) & LOW_HALF),
        hash.getLeastSignificantBits());
  }

  /** Where Kafka's Java client puts a record that is keyed by the id. */
  public int partitionAmong(int partitions) {
    return ((int) high & Integer.MAX_VALUE) % partitions;
  }
}
