package dev.tachline.app.peers;

import dev.tachline.app.FreePort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A PostgreSQL server of the same version as its tools, since pg_restore needs that. */
final class PeerPostgres {
  private final Path folder;
  private final int port = FreePort.take();

  PeerPostgres(Path folder) {
    this.folder = folder;
  }

  void start() throws IOException, InterruptedException {
    server("initdb", "--username=tachline", "--encoding=UTF8", "--no-locale", "--no-sync");
    server("pg_ctl", "start", "--log=postgres.log", "--options=-F -h 127.0.0.1 -k '' -p " + port);
  }

  void stop() throws IOException, InterruptedException {
    server("pg_ctl", "stop", "--mode=immediate");
  }

  String url(String database) {
    return "jdbc:postgresql://127.0.0.1:%d/%s?user=tachline".formatted(port, database);
  }

  /** Runs a client's command line, as the manual has it. */
  void run(String line) throws IOException, InterruptedException {
    String[] words = line.split(" ", -1);
    List<String> args =
        new ArrayList<>(List.of("PGHOST=127.0.0.1", "PGPORT=" + port, "PGUSER=tachline"));
    args.add(Peers.program(words[0]).toString());
    args.addAll(List.of(words).subList(1, words.length));
    PeerProcess.run(folder, Path.of("env"), args.toArray(String[]::new));
  }

  private void server(String program, String... options) throws IOException, InterruptedException {
    List<String> args = new ArrayList<>(List.of("PGDATA=postgres"));
    // PostgreSQL does not run as root. The embedded one of the other tests is started so too.
    if (System.getProperty("user.name").equals("root")) {
      args.addAll(List.of("unshare", "--user"));
    }
    args.add(Peers.program(program).toString());
    args.addAll(List.of(options));
    PeerProcess.run(folder, Path.of("env"), args.toArray(String[]::new));
  }
}
