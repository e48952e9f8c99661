package dev.tachline.core.join;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.report.Lookout;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.assembly.LiveAssembler;
import dev.tachline.core.assembly.Pulse;
import dev.tachline.core.assembly.RequestStore;
import dev.tachline.core.assembly.Retraction;
import dev.tachline.core.assembly.StageSamples;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.clock.SlowestClock;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Tally;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Combiner;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Joins one partition's events into requests, adds those up by window, and counts every event. */
public final class PartitionJoin implements Journaled {
  private final int partition;
  private final Output output;
  private final LiveAssembler assembler;
  private final Combiner combiner;
  private final Lookout lookout;

  /** Follows every record, so that a backlog with no heartbeats closes its windows as it goes. */
  private final SlowestClock appended;

  /** Follows only heartbeats, which stop when the pipeline does. Timeouts run on this one. */
  private final SlowestClock beats;

  private long accepted;
  private long duplicate;
  private long rejected;
  private long rerouted;
  private long expired;
  private long spilled;
  private int savedPartitions;

  /** Takes what the join publishes. */
  public interface Output extends Combiner.Output {
    void request(RequestRecord record);

    void lateStages(LateStages stages);

    /** Takes what the judge of alerts must be given, in this order. */
    void report(Report report);

    /** The clock moved. Every partial that was due by then has been given. */
    void progress(Progress progress);

    /** Requests were closed before their timeout, because the open ones outgrew their memory. */
    void evicted(int requests);
  }

  /** What one partition may keep on the heap, for open requests and for windows. */
  public record Memory(LongSupplier openBytes, long windowBytes) {}

  public PartitionJoin(
      PolicySource policy,
      AlertRules alerts,
      int partition,
      int partitions,
      Memory memory,
      RequestStore store,
      Output output) {
    this.partition = partition;
    this.output = output;
    this.appended = new SlowestClock(partitions);
    this.beats = new SlowestClock(partitions);
    this.lookout = new Lookout(policy, alerts, partition, partitions, output::report);
    this.combiner = new Combiner(policy, partition, memory.windowBytes(), new FromCombiner());
    this.assembler = new LiveAssembler(policy, store, new FromAssembler(), memory.openBytes());
  }

  /** Takes an event that belongs here. One that comes too late is left for the caller to reject. */
  public Disposition accept(Event event, long appendMicros) {
    Disposition disposition = assembler.accept(event, appendMicros);
    accepted += disposition == Disposition.ACCEPTED ? 1 : 0;
    duplicate += disposition == Disposition.DUPLICATE ? 1 : 0;
    return disposition;
  }

  /** Notes that everything for this partition that {@code source} took before a time is in. */
  public void advance(int source, long appendMicros, boolean heartbeat) {
    if (appended.isSetBackBy(source, appendMicros)) {
      assembler.setBackTo(appendMicros);
    }
    if (heartbeat && beats.advance(source, appendMicros)) {
      assembler.advanceTo(beats.micros());
    }
    if (appended.advance(source, appendMicros)) {
      combiner.advanceTo(appended.micros(), assembler);
      lookout.advanceTo(appended.micros(), assembler);
      output.progress(progress());
    }
  }

  /** The totals so far, with the time up to which every partition has been read. */
  public Progress progress() {
    return new Progress(
        partition,
        appended.micros(),
        new Tally(accepted, duplicate, rejected),
        rerouted,
        expired,
        spilled,
        assembler.openRequests());
  }

  /** Counts a valid event that the caller has dealt with itself. */
  public void countAccepted() {
    accepted++;
  }

  void countRejected() {
    rejected++;
  }

  public void countRerouted() {
    rerouted++;
  }

  void countExpired(long records) {
    expired += records;
  }

  public LiveAssembler assembler() {
    return assembler;
  }

  /** How many partitions the replayed state was saved for; 0 if none was replayed. */
  int savedPartitions() {
    return savedPartitions;
  }

  /** Sets the clocks of an added partition, so that it closes and reports nothing a second time. */
  void beginLike(PartitionJoin other) {
    StateWriter out = new StateWriter();
    other.appended.write(out);
    other.beats.write(out);
    StateReader in = new StateReader(out.toBytes());
    appended.read(in);
    beats.read(in);
    combiner.advanceTo(appended.micros(), assembler);
    lookout.advanceTo(appended.micros(), assembler);
  }

  @Override
  public void writeChanges(StateWriter out) {
    writeOwn(out);
    assembler.writeChanges(out);
    combiner.writeChanges(out);
    lookout.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    writeOwn(out);
    assembler.writeSnapshot(out);
    combiner.writeSnapshot(out);
    lookout.writeSnapshot(out);
  }

  private void writeOwn(StateWriter out) {
    appended.write(out);
    beats.write(out);
    for (long count : new long[] {accepted, duplicate, rejected, rerouted, expired, spilled}) {
      out.number(count);
    }
  }

  @Override
  public void replay(StateReader in) {
    savedPartitions = appended.read(in);
    beats.read(in);
    accepted = in.number();
    duplicate = in.number();
    rejected = in.number();
    rerouted = in.number();
    expired = in.number();
    spilled = in.number();
    assembler.replay(in);
    combiner.replay(in);
    lookout.replay(in);
  }

  private final class FromAssembler implements LiveAssembler.Listener {
    @Override
    public void arrived(Identity identity, long arrivalMicros) {
      combiner.arrived(identity, arrivalMicros);
    }

    @Override
    public void closed(RequestRecord record, @Nullable Retraction replaced) {
      if (replaced != null) {
        combiner.retract(replaced);
      }
      combiner.add(record);
      output.request(record);
    }

    @Override
    public void staged(LateStages stages, @Nullable StageSamples samples) {
      if (samples != null) {
        combiner.add(samples);
        lookout.staged(samples);
      }
      output.lateStages(stages);
    }

    @Override
    public void observed(RequestRecord record, @Nullable Attribution started, Pulse pulse) {
      lookout.closed(record, started, pulse);
    }

    @Override
    public void evicted(int requests) {
      output.evicted(requests);
    }
  }

  private final class FromCombiner implements Combiner.Output {
    @Override
    public void partial(Partial partial) {
      lookout.window(partial);
      output.partial(partial);
    }

    @Override
    public void usage(UsagePart part) {
      lookout.usage(part);
      output.usage(part);
    }

    @Override
    public void spilled() {
      spilled++;
      output.spilled();
    }
  }
}
