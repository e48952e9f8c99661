package dev.tachline.schemas.wire;

/** One kind of record as a Kafka value. Thread-safe. */
public interface Codec<T> {
  byte[] encode(T value);

  /**
   * Reads a value written by this version, or by an older or newer one.
   *
   * @throws IllegalArgumentException if the bytes are not such a record
   * @throws dev.tachline.schemas.registry.RegistryUnavailableException if its schema cannot be
   *     fetched for now
   */
  T decode(byte[] bytes);
}
