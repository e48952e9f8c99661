package dev.tachline.bench.throughput;

import dev.tachline.bench.load.Totals;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a pipeline with {@link TopologyMain#POLICY} has committed of a backlog. */
public final class PipelineOutput implements AutoCloseable {
  private final Backlog backlog;
  private final Topics topics;
  private final WireFormat wire;
  private final Committed progressTopic;
  private final Map<Integer, Progress> latest = new HashMap<>();

  public PipelineOutput(Backlog backlog) {
    this.backlog = backlog;
    this.topics = backlog.topics();
    this.wire = backlog.wire();
    this.progressTopic = new Committed(backlog.bootstrapServers(), topics.progress());
  }

  /** Whether every event is accounted for, and the last window has closed. */
  public boolean isComplete() {
    progressTopic.catchUp(
        record -> {
          Progress progress = wire.progress().decode(record.value());
          latest.put(progress.partition(), progress);
        });
    long window = Micros.of(TopologyMain.POLICY.window());
    long closeMicros = (backlog.totals().lastFinishMicros() / window + 1) * window + 1_000_000;
    return latest.values().stream().mapToLong(progress -> progress.events().read()).sum()
            >= backlog.totals().events()
        && latest.values().stream().allMatch(progress -> progress.clockMicros() >= closeMicros);
  }

  /** Fails unless the requests, the windows of each scope and the usage all add up to the input. */
  public void check() {
    checkRequests();
    checkWindows();
    checkUsage();
  }

  private void checkRequests() {
    Sums sums = new Sums();
    read(
        topics.requests(),
        value -> {
          RequestRecord request = wire.requests().decode(value);
          sums.addRequests(
              request.status() == Status.OK ? 1 : 0,
              request.tokens().input(),
              request.tokens().output());
          for (ChunkRun run : request.timeline()) {
            sums.addGaps(run.gapsMicros().length, Arrays.stream(run.gapsMicros()).sum());
          }
        });
    sums.requireAllOf(backlog.totals(), topics.requests());
  }

  private void checkWindows() {
    Sums byTenant = new Sums();
    Sums byNode = new Sums();
    read(
        topics.windows(),
        value -> {
          WindowPart part = wire.windows().decode(value);
          Summary summary = part.summary();
          Sums sums = part.key().scope() == WindowKey.Scope.TENANT ? byTenant : byNode;
          sums.addRequests(
              summary.requests(),
              summary.count(Count.INPUT_TOKENS),
              summary.count(Count.OUTPUT_TOKENS));
          Distribution gaps = summary.latency().get(Metric.ITL);
          if (gaps != null) {
            sums.addGaps(gaps.count(), (long) gaps.sumMicros());
          }
        });
    byTenant.requireAllOf(backlog.totals(), topics.windows() + ", by tenant,");
    byNode.requireAllOf(backlog.totals(), topics.windows() + ", by node,");
  }

  private void checkUsage() {
    Sums sums = new Sums();
    List<BigDecimal> costs = new ArrayList<>();
    read(
        topics.usage(),
        value -> {
          UsagePart part = wire.usage().decode(value);
          sums.addRequests(part.requests(), part.tokens().input(), part.tokens().output());
          Optional.ofNullable(part.cost()).ifPresent(costs::add);
        });
    Totals sent = backlog.totals();
    sums.requireRequestsOf(sent, topics.usage());
    BigDecimal owed =
        TopologyMain.INPUT_RATE
            .multiply(BigDecimal.valueOf(sent.inputTokens()))
            .add(TopologyMain.OUTPUT_RATE.multiply(BigDecimal.valueOf(sent.outputTokens())))
            .movePointLeft(6);
    Sums.require(
        topics.usage(), "dollars", costs.stream().reduce(BigDecimal.ZERO, BigDecimal::add), owed);
  }

  private void read(String topic, Consumer<byte[]> visitor) {
    Committed.forEachValue(backlog.bootstrapServers(), topic, visitor);
  }

  @Override
  public void close() {
    progressTopic.close();
  }
}
