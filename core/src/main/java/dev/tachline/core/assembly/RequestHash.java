package dev.tachline.core.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;

/** A request id as 128 bits. Saved state is keyed by it, so the function must never change. */
public record RequestHash(long high, long low) {
  private static final Hasher128 HASHER = Hashing.xxh3_128();

  public static RequestHash of(String requestId) {
    HashValue128 hash = HASHER.hashBytesTo128Bits(requestId.getBytes(UTF_8));
    return new RequestHash(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
  }
}
