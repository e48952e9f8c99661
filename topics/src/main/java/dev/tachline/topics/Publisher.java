package dev.tachline.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.JoinTask;
import dev.tachline.core.join.MergeTask;
import dev.tachline.core.join.Message;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.wire.WireFormat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each thing that is published its topic, key and value. An engine adds the sending. */
public abstract class Publisher implements JoinTask.Output, MergeTask.Output, Judge.Output {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  private final WireFormat wire;

  protected Publisher(WireFormat wire) {
    this.wire = wire;
  }

  /** On the rerouted and partials topics, a record with no key is for every partition. */
  protected abstract void send(Destination destination, byte @Nullable [] key, byte[] value);

  @Override
  public void request(RequestRecord record) {
    send(Destination.REQUESTS, record.requestId().getBytes(UTF_8), wire.requests().encode(record));
  }

  @Override
  public void lateStages(LateStages stages) {
    send(
        Destination.LATE_STAGES,
        stages.requestId().getBytes(UTF_8),
        wire.lateStages().encode(stages));
  }

  @Override
  public void partial(Partial partial) {
    send(
        Destination.PARTIALS, Partial.seriesOf(partial.key()), new Message.Share(partial).encode());
  }

  @Override
  public void window(WindowPart part) {
    send(Destination.WINDOWS, Partial.seriesOf(part.key()), wire.windows().encode(part));
  }

  @Override
  public void usage(UsagePart part) {
    send(Destination.USAGE, part.key().tenant().getBytes(UTF_8), wire.usage().encode(part));
  }

  @Override
  public void progress(Progress progress) {
    send(Destination.PARTIALS, null, new Message.Totals(progress).encode());
  }

  @Override
  public void publish(Progress progress) {
    send(
        Destination.PROGRESS,
        String.valueOf(progress.partition()).getBytes(UTF_8),
        wire.progress().encode(progress));
  }

  @Override
  public void report(Report report) {
    send(Destination.REPORTS, null, report.encode());
  }

  @Override
  public void alert(Alert alert) {
    send(Destination.ALERTS, alert.id().getBytes(UTF_8), wire.alerts().encode(alert));
  }

  @Override
  public void deadLetter(DeadLetter letter) {
    if (letter.fault() == Fault.EXPIRED) {
      LOG.error("{}", letter.reason());
    }
    send(Destination.DEAD_LETTERS, letter.id().getBytes(UTF_8), wire.deadLetters().encode(letter));
  }

  @Override
  public void reroute(byte[] requestId, Delivery delivery) {
    send(Destination.REROUTED, requestId, delivery.encode());
  }

  @Override
  public void broadcast(Message.Tick tick) {
    send(Destination.REROUTED, null, tick.encode());
  }
}
