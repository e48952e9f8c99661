package dev.tachline.emitter;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where an emitter sends its events. Immutable. */
public sealed class Destination permits KafkaDestination {
  private final Supplier<Transport> transport;

  Destination(Supplier<Transport> transport) {
    this.transport = transport;
  }

  /** A pipeline that asks for no key, at an address such as {@code http://127.0.0.1:7420}. */
  public static Destination http(URI url) {
    return http(url, null, null);
  }

  /** A pipeline's HTTP address, with a key of the role {@code ingest}, or null for none. */
  public static Destination http(URI url, @Nullable String key) {
    return http(url, () -> key, null);
  }

  /**
   * A pipeline whose key may change, or whose certificate a private authority signed.
   *
   * @param key asked by {@code build()}, and by the emitter's thread before each post; null for
   *     none
   * @param authorities a PEM file of the certificates to trust, or null for the JVM's own
   */
  public static Destination http(
      URI url, @Nullable Supplier<@Nullable String> key, @Nullable Path authorities) {
    return new Destination(
        () -> new HttpTransport(url, key == null ? () -> null : key, authorities));
  }

  /** The events topic on the brokers {@code HOST:PORT,...}. Needs {@code kafka-clients}. */
  public static KafkaDestination kafka(String bootstrapServers) {
    return kafka(Map.of("bootstrap.servers", bootstrapServers));
  }

  /** The events topic, through a producer with these settings. Needs {@code kafka-clients}. */
  public static KafkaDestination kafka(Map<String, String> producerSettings) {
    return KafkaDestination.of(producerSettings);
  }

  /** A file that events are appended to as JSON Lines. It may be rotated by renaming it. */
  public static Destination file(Path file) {
    return new Destination(() -> new FileTransport(file));
  }

  Transport open() {
    return transport.get();
  }
}
