package dev.tachline.app.services;

import java.net.URI;
import java.nio.file.Path;

/**
 * Where integration tests get Kafka, the schema registry and PostgreSQL: from this machine, or from
 * Docker under {@code -Pcontainers}. A part that cannot start fails the test.
 *
 * <p>A test that stops a broker, or needs one with other settings, starts a local one of its own
 * under either provider, since the shared one must stay up.
 */
public interface Services {
  static Services shared() {
    return Boolean.getBoolean("tachline.containers")
        ? ContainerServices.SHARED
        : LocalServices.SHARED;
  }

  /** The address of the one broker of this JVM's tests. It starts on first use. */
  String kafka();

  /** The URL of the one registry of this JVM's tests. It starts on first use. */
  URI registry();

  /**
   * An empty PostgreSQL server for the caller alone, not yet started.
   *
   * @param folder where it may keep its files
   */
  TestDatabase newDatabase(Path folder);
}
