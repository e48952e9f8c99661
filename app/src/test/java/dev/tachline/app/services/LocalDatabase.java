package dev.tachline.app.services;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;

/** PostgreSQL's own binaries, which come from Maven, in a process on this machine. */
final class LocalDatabase extends TestDatabase {
  private final Path folder;
  private final int port;
  private EmbeddedPostgres running;

  LocalDatabase(Path folder, int port) {
    super("127.0.0.1", port);
    this.folder = folder;
    this.port = port;
  }

  @Override
  public void start() {
    try {
      running =
          EmbeddedPostgres.builder()
              .setPort(port)
              .setDataDirectory(folder)
              .setCleanDataDirectory(false)
              .setPGStartupWait(Duration.ofMinutes(2))
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void stop() {
    try {
      running.close();
      running = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    if (running != null) {
      stop();
    }
  }
}
