package dev.tachline.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.Merger;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Encodes what a processor publishes and sends it to the topic for its kind. */
final class Outlet implements PartitionJoin.Output, Merger.Output, Judge.Output {
  private final ProcessorContext<byte[], byte[]> context;
  private final Wiring wiring;

  Outlet(ProcessorContext<byte[], byte[]> context, Wiring wiring) {
    this.context = context;
    this.wiring = wiring;
  }

  @Override
  public void request(RequestRecord record) {
    send(
        Sink.REQUESTS, record.requestId().getBytes(UTF_8), wiring.wire().requests().encode(record));
  }

  @Override
  public void lateStages(LateStages stages) {
    send(
        Sink.LATE_STAGES,
        stages.requestId().getBytes(UTF_8),
        wiring.wire().lateStages().encode(stages));
  }

  @Override
  public void partial(Partial partial) {
    send(Sink.PARTIALS, Partial.seriesOf(partial.key()), new Message.Share(partial).encode());
  }

  @Override
  public void window(WindowPart part) {
    send(Sink.WINDOWS, Partial.seriesOf(part.key()), wiring.wire().windows().encode(part));
  }

  @Override
  public void usage(UsagePart part) {
    send(Sink.USAGE, part.key().tenant().getBytes(UTF_8), wiring.wire().usage().encode(part));
  }

  @Override
  public void progress(Progress progress) {
    send(Sink.PARTIALS, null, new Message.Totals(progress).encode());
  }

  void publish(Progress progress) {
    send(
        Sink.PROGRESS,
        String.valueOf(progress.partition()).getBytes(UTF_8),
        wiring.wire().progress().encode(progress));
  }

  @Override
  public void report(Report report) {
    send(Sink.REPORTS, null, report.encode());
  }

  @Override
  public void alert(Alert alert) {
    send(Sink.ALERTS, alert.id().getBytes(UTF_8), wiring.wire().alerts().encode(alert));
  }

  @Override
  public void overflowed() {
    wiring.pressure().overflowed();
  }

  @Override
  public void spilled() {
    wiring.pressure().spilled();
  }

  @Override
  public void evicted(int requests) {
    wiring.pressure().evicted(requests);
  }

  void deadLetter(DeadLetter letter) {
    send(
        Sink.DEAD_LETTERS, letter.id().getBytes(UTF_8), wiring.wire().deadLetters().encode(letter));
  }

  void reroute(byte[] requestId, Delivery delivery) {
    send(Sink.REROUTED, requestId, delivery.encode());
  }

  void broadcast(Message.Tick tick) {
    send(Sink.REROUTED, null, tick.encode());
  }

  /** A new record has no headers: an input's schema id header would mislead our readers. */
  private void send(Sink sink, byte @Nullable [] key, byte[] value) {
    context.forward(new Record<>(key, value, context.currentSystemTimeMs()), sink.name());
  }
}
