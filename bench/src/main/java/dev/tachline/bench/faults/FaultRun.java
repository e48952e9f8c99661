package dev.tachline.bench.faults;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Takes a cluster under load through a schedule, and notes in a report how it did. */
final class FaultRun {
  /** With fewer episodes, the archive would take longer to make than it saves. */
  private static final int EPISODES_FOR_ARCHIVE = 8;

  private final Rig rig;
  private final Settings settings;
  private final Choices choices;
  private final Report report;
  private final ClassArchive archive;
  private int embeddedSites;

  /** What the user chose beside the settings. */
  record Choices(int requestsPerSecond, boolean plant, boolean mayMount, @Nullable Path archive) {}

  FaultRun(Rig rig, Settings settings, Choices choices, Report report) throws IOException {
    this.rig = rig;
    this.settings = settings;
    this.choices = choices;
    this.report = report;
    this.archive = new ClassArchive(rig, choices.archive());
  }

  void run(List<Episode> episodes) throws IOException {
    Output.progress("Starting the cluster, with its logs in %s", rig.folder(""));
    Cluster cluster = new Cluster(rig, archive.jvm(), settings);
    try {
      Watch watch = new Watch(cluster);
      watch.untilReady();
      if (episodes.size() >= EPISODES_FOR_ARCHIVE) {
        archive.make(cluster.nodes());
      }
      DirectRoute direct = new DirectRoute(cluster.brokers(), settings.seed());
      try (Traffic traffic = trafficTo(cluster, direct)) {
        Saboteur saboteur = new Saboteur(cluster, traffic, direct, watch);
        watch.pass(Duration.ofSeconds(4));
        watch.untilWhole(traffic);
        for (Episode episode : episodes) {
          Output.progress("%s %s", Instant.now().truncatedTo(ChronoUnit.SECONDS), episode);
          watch.takeOldest();
          report.add(
              episode.first() == Kind.FULL_DISK
                  ? fillDisk(episode)
                  : play(episode, saboteur, watch, traffic));
          watch.pass(Duration.ofSeconds(1));
        }
        judge(cluster, traffic, watch);
      }
    } catch (BenchFailure e) {
      dumpThreads(cluster);
      throw e;
    }
  }

  private Recovery play(Episode episode, Saboteur saboteur, Watch watch, Traffic traffic)
      throws IOException {
    Random random = new Random(episode.seed());
    Instant struck = Instant.now();
    Kind second = episode.second();
    Saboteur.Remedy first = saboteur.strike(episode.first(), random);
    if (second != null && episode.overlap()) {
      watch.pass(Duration.ofMillis(random.nextInt(3000)));
      Saboteur.Remedy other = saboteur.strike(second, random);
      // The shorter ends first, so a killed part must start while the other is still away.
      boolean firstIsBrief =
          episode.first().length() == Kind.Length.BRIEF
              && episode.first().target() != Kind.Target.INPUT;
      watch.pass(lengthOf(firstIsBrief ? episode.first() : second, random));
      (firstIsBrief ? first : other).apply();
      watch.pass(lengthOf(firstIsBrief ? second : episode.first(), random));
      (firstIsBrief ? other : first).apply();
    } else {
      endure(episode.first(), watch, random);
      first.apply();
      if (second != null) {
        watch.pass(Duration.ofMillis(random.nextInt(5000)));
        Saboteur.Remedy other = saboteur.strike(second, random);
        watch.pass(lengthOf(second, random));
        other.apply();
      }
    }
    return Recovery.await(episode, struck, watch, traffic);
  }

  private void endure(Kind kind, Watch watch, Random random) {
    Instant afterStrike = Instant.now().plusSeconds(2);
    watch.pass(lengthOf(kind, random));
    if (kind.length() == Kind.Length.UNTIL_BYPASSED) {
      watch.untilStored(afterStrike);
    }
  }

  private Duration lengthOf(Kind kind, Random random) {
    Duration some = Duration.ofMillis(random.nextInt(3000));
    if (kind.length() != Kind.Length.BRIEF) {
      return settings.transactionTimeout().plusSeconds(2).plus(some);
    }
    return kind.target() == Kind.Target.INPUT ? some.plusSeconds(3) : some;
  }

  private Recovery fillDisk(Episode episode) throws IOException {
    String name = "embedded-" + embeddedSites++;
    try (FullDisk full = FullDisk.start(rig, name, archive.jvm(), settings, choices.mayMount())) {
      Site site = full.site();
      report.fullDiskBy(full.disk().method());
      Watch watch = new Watch(site);
      watch.untilReady();
      try (Traffic traffic = trafficTo(site, new DirectRoute(site.brokers(), episode.seed()))) {
        Recovery recovery = full.suffer(episode, traffic, watch);
        report.add(name, Audit.conclude(site, traffic, watch));
        return recovery;
      }
    }
  }

  /** A clean result is trusted only once the same comparison has caught a double count. */
  private void judge(Cluster cluster, Traffic traffic, Watch watch) {
    if (choices.plant()) {
      Output.progress("Planted a second copy of request %s", Plant.doubleCount(cluster));
    }
    Output.progress("Comparing with the oracle");
    Audit audit = Audit.conclude(cluster, traffic, watch);
    report.add("cluster", audit);
    if (audit.differences().isEmpty()) {
      String planted = Plant.doubleCount(cluster);
      watch.untilStored(Instant.now().plusSeconds(1));
      if (!Plant.isCaught(planted, Audit.of(cluster, audit.truth()).differences())) {
        throw new BenchFailure("The comparison missed a planted double count of " + planted + ".");
      }
      report.caught(TopicAudit.twice(planted));
    }
  }

  private Traffic trafficTo(Site site, DirectRoute direct) {
    return new Traffic(site.gateway().http(), direct, choices.requestsPerSecond(), settings.seed());
  }

  /** Each JVM writes its threads to its out.log. */
  private static void dumpThreads(Site site) throws IOException {
    for (Node node : site.nodes()) {
      if (node.child().isAlive()) {
        new ProcessBuilder("sh", "-c", "kill -QUIT " + node.child().process().pid()).start();
      }
    }
    LockSupport.parkNanos(Duration.ofSeconds(3).toNanos());
  }
}
