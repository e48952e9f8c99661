package dev.tachline.bench.faults;

import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** An embedded server whose DuckDB file is on a disk that fills up. */
record FullDisk(Disk disk, EmbeddedSite site) implements AutoCloseable {
  static FullDisk start(Rig rig, String name, Jvm jvm, Settings settings, boolean mayMount) {
    Disk disk = rig.own(Disk.at(rig.folder(name + "-disk"), mayMount));
    String config = "--config=" + settings.write(rig.folder("config"));
    String db = "--db=jdbc:duckdb:" + disk.folder().resolve("tachline.duckdb");
    if (disk.isMounted()) {
      return new FullDisk(disk, EmbeddedSite.start(rig, name, jvm, config, db));
    }
    // A file-size limit would stop the broker too, so the store gets a process of its own.
    EmbeddedSite front = EmbeddedSite.start(rig, name, jvm, config, "--roles=ingest,streams");
    String registry = "--registry=" + front.gateway().http().url() + "/registry";
    List<String> options =
        List.of(config, "--kafka=" + front.brokers(), registry, db, "--roles=sinks,api");
    Node store = Node.serve(rig, name + "-store", jvm, options);
    return new FullDisk(disk, new EmbeddedSite(front.gateway(), store, front.brokers()));
  }

  /** Fills the disk until the store has failed for a while, and then makes room. */
  Recovery suffer(Episode episode, Traffic traffic, Watch watch) throws IOException {
    Node store = site.store();
    Random random = new Random(episode.seed());
    watch.untilWhole(traffic);
    watch.pass(Duration.ofMillis(3000 + random.nextInt(3000)));
    watch.takeOldest();
    Instant struck = Instant.now();
    disk.fill(store);
    watch.until(
        () -> Watch.unless(store.trouble().isPresent(), "/readyz does not show the full disk"));
    watch.pass(Duration.ofMillis(4000 + random.nextInt(4000)));
    if (disk.isMounted() && random.nextBoolean()) {
      // What an operator is likely to try first.
      Output.progress("    kill -9 [%s], and start it on the full disk", store);
      store.kill();
      store.restore();
      watch.until(
          () -> Watch.unless(store.http().glance("/healthz").status() == 200, "it does not start"));
      watch.pass(Duration.ofSeconds(8));
    }
    disk.free(store);
    return Recovery.await(episode, struck, watch, traffic);
  }

  @Override
  public void close() {
    site.close();
    disk.close();
  }
}
