package dev.tachline.bench.rig;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL server on 127.0.0.1 that keeps its port and data from one start to the next. */
public final class Postgres implements AutoCloseable {
  private final Path data;
  private final int port;
  private @Nullable EmbeddedPostgres server;

  private Postgres(Path data, int port) {
    this.data = data;
    this.port = port;
  }

  public static Postgres start(Rig rig) throws IOException {
    Postgres postgres = rig.own(new Postgres(rig.folder("postgres").resolve("data"), rig.port()));
    postgres.startAgain();
    return postgres;
  }

  public synchronized void startAgain() throws IOException {
    server =
        EmbeddedPostgres.builder()
            .setPort(port)
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setPGStartupWait(Wait.PATIENCE)
            .setServerConfig("listen_addresses", "127.0.0.1")
            // The library turns these off, and a real server has them on.
            .setServerConfig("fsync", "on")
            .setServerConfig("synchronous_commit", "on")
            .start();
  }

  public String jdbcUrl() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
  }

  /** The parent of all the server's processes. */
  public ProcessHandle postmaster() throws IOException {
    long pid = Long.parseLong(Files.readAllLines(data.resolve("postmaster.pid")).get(0));
    return ProcessHandle.of(pid).orElseThrow(() -> new BenchFailure("PostgreSQL is not running."));
  }

  @Override
  public synchronized void close() throws IOException {
    if (server != null) {
      server.close();
      server = null;
    }
  }
}
