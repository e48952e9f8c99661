package dev.tachline.bench.sinks;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Postgres;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a sink stores. */
enum Database {
  DUCKDB("DuckDB"),
  POSTGRESQL("PostgreSQL");

  final String title;

  Database(String title) {
    this.title = title;
  }

  /** An empty database, with its server if it has one. */
  record Open(String url, @Nullable Postgres server) implements AutoCloseable {
    /** Of all the server's processes, those that have ended too. It needs Linux. */
    Duration serverCpu() {
      if (server == null) {
        return Duration.ZERO;
      }
      try {
        ProcessHandle parent = server.postmaster();
        String stat = Files.readString(Path.of("/proc", Long.toString(parent.pid()), "stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        // The user and system time of children that it has waited for, in hundredths of a second.
        Duration ended =
            Duration.ofMillis(10 * (Long.parseLong(fields[13]) + Long.parseLong(fields[14])));
        return Stream.concat(Stream.of(parent), parent.descendants())
            .flatMap(process -> process.info().totalCpuDuration().stream())
            .reduce(ended, Duration::plus);
      } catch (IOException e) {
        throw new BenchFailure("Could not read PostgreSQL's CPU time.", e);
      }
    }

    @Override
    public void close() throws IOException {
      if (server != null) {
        server.close();
      }
    }
  }

  Open open(Rig rig) throws IOException {
    if (this == DUCKDB) {
      return new Open("jdbc:duckdb:" + rig.folder("duckdb").resolve("tachline.duckdb"), null);
    }
    Postgres server = Postgres.start(rig);
    return new Open(server.jdbcUrl(), server);
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
