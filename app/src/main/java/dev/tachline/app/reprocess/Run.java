package dev.tachline.app.reprocess;

import dev.tachline.app.cli.Causes;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.FileLogging;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.streams.History;
import dev.tachline.streams.Pipeline;
import dev.tachline.streams.PipelineSettings;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.range.Offsets;
import dev.tachline.topics.range.Range;
import dev.tachline.topics.range.RangeTotals;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds a range to a topology of its own, from wherever an earlier run got to. */
final class Run {
  private static final Logger LOG = LoggerFactory.getLogger(Run.class);
  private static final long PAUSE_MILLIS = 100;
  private static final long NEWS_NANOS = Duration.ofSeconds(10).toNanos();

  private final Job job;
  private final Admin admin;
  private final SchemaRegistry registry;
  private final WorkFolder folder;
  private final Consumer<String> say;
  private final Planner planner;

  Run(Job job, Admin admin, SchemaRegistry registry, WorkFolder folder, Consumer<String> say) {
    this.job = job;
    this.admin = admin;
    this.registry = registry;
    this.folder = folder;
    this.say = say;
    this.planner = new Planner(job, admin);
  }

  RangeTotals toItsEnd() throws InterruptedException {
    // Asked first, so that a wrong address leaves no topics behind.
    registry.findById(1);
    Bookmark planned = planner.plan();
    WireFormat wire = WireFormat.connect(registry, job.output());
    try (HistoryWriter writer = new HistoryWriter(job)) {
      writer.takeOver();
      // Only now is it certain that no other run moves it.
      Bookmark saved = Bookmark.read(job);
      Bookmark bookmark = saved == null ? planned : planner.requireSameTerms(saved);
      try (Results results = new Results(job, bookmark.range(), wire)) {
        if (results.areComplete()) {
          say.accept("An earlier run has done all of this. For newer events, use a new prefix.");
        } else {
          if (saved != null) {
            say.accept("Going on from an earlier run, which had read " + saved.percentFed() + "%.");
          }
          process(bookmark, wire, writer, results);
        }
        RangeTotals totals = results.totals();
        tidy(bookmark.range());
        return totals;
      }
    }
  }

  private void process(Bookmark start, WireFormat wire, HistoryWriter writer, Results results)
      throws InterruptedException {
    FileLogging.start(folder.log());
    Offsets source = new Offsets(admin, job.source().events(), start.range().partitions());
    History history = new History(job.source(), start.range(), p -> source.oldest().get(p));
    Backlog backlog = new Backlog(admin, job.output().group());
    PipelineSettings settings =
        new PipelineSettings(
            job.config().policy(),
            job.config().alerts().rules(),
            job.output(),
            job.kafka(),
            job.config().kafka().streams(),
            folder.state(start.id()));
    try (Pipeline pipeline =
            Pipeline.start(settings, registry, new SimpleMeterRegistry(), history);
        Feeder feeder = new Feeder(job, start, history, wire, writer)) {
      long newsNanos = System.nanoTime();
      while (!feeder.bookmark().allFed() || !results.areComplete()) {
        pipeline.stopped().getNow(null);
        if (!feeder.bookmark().allFed() && backlog.hasRoom()) {
          backlog.add(feeder.feed());
        } else {
          Thread.sleep(PAUSE_MILLIS);
        }
        if (System.nanoTime() - newsNanos > NEWS_NANOS) {
          newsNanos = System.nanoTime();
          say.accept(news(feeder.bookmark(), results));
        }
      }
    } catch (CompletionException | KafkaException | TopicSetupException e) {
      LOG.info("Reprocessing stopped.", e);
      throw new CommandFailure(CommandFailure.FAILED, explain(e), e);
    }
  }

  private static String news(Bookmark bookmark, Results results) {
    return "Read %d%% of the range. %s"
        .formatted(
            bookmark.percentFed(),
            results
                .clock()
                .map(clock -> "The results reach " + clock.truncatedTo(ChronoUnit.SECONDS) + ".")
                .orElse("There are no results yet."));
  }

  private String explain(RuntimeException fault) {
    if (Stream.<Throwable>iterate(fault, Objects::nonNull, Throwable::getCause)
        .anyMatch(
            cause ->
                cause instanceof ProducerFencedException
                    || cause instanceof InvalidProducerEpochException)) {
      return "Another run has taken over the prefix %s, or this one was held up for a minute. If none is running, run the same command again."
          .formatted(job.output().prefix());
    }
    return "%s\nRun the same command again to go on from here. The log is %s."
        .formatted(Causes.describe(fault), folder.log());
  }

  private void tidy(Range range) {
    Removal.ofMembers(admin, job.output());
    if (job.handOver()) {
      planner.requireNothingMissed(range);
      Removal.ofExtra(admin, job);
      say.accept("The streams role can now go on under the prefix " + job.output().prefix() + ".");
    }
  }
}
