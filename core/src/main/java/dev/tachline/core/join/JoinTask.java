package dev.tachline.core.join;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.assembly.RequestStore;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes one events partition's records, and what the other partitions send it, to its join. */
public final class JoinTask implements Journaled {
  private final int partition;
  private final int partitions;
  private final Timeouts timeouts;
  private final Sweeper sweeper;
  private final Output output;
  private final PartitionJoin join;
  private final ReadPosition position;
  private final DeadLetters letters;
  private final Sorter sorter;
  private final TickSchedule ticks = new TickSchedule();

  /** Takes what the task publishes. */
  public interface Output extends PartitionJoin.Output {
    void deadLetter(DeadLetter letter);

    /** Sends a record to the partition that its request belongs to. */
    void reroute(byte[] requestId, Delivery delivery);

    /** Sends a tick to every partition, this one too, behind all that was rerouted. */
    void broadcast(Message.Tick tick);
  }

  /** Forgets old entries of a {@link RequestStore}. */
  public interface Sweeper {
    /** Looks at one second's share of the entries, and deletes those that have expired. */
    void sweep(Duration horizon, Predicate<byte[]> expired);
  }

  public JoinTask(
      PolicySource policy,
      AlertRules alerts,
      EventsTopic topic,
      int partition,
      PartitionJoin.Memory memory,
      RequestStore store,
      Sweeper sweeper,
      Output output) {
    this.partition = partition;
    this.partitions = topic.partitions();
    this.timeouts = policy.current().timeouts();
    this.sweeper = sweeper;
    this.output = output;
    this.join =
        new PartitionJoin(policy, alerts, partition, topic.partitions(), memory, store, output);
    this.position = new ReadPosition(() -> topic.logStart().applyAsLong(partition));
    this.letters = new DeadLetters(topic.name());
    this.sorter = new Sorter(topic, new FromSorter());
  }

  /** Takes a record of this partition of the events topic. */
  public void event(Delivery delivery, @Nullable Mark mark) {
    pass(delivery.offset(), delivery.appendMicros());
    boolean heartbeat = sorter.sort(delivery, mark);
    if (ticks.shouldTick(delivery.appendMicros(), heartbeat)) {
      output.broadcast(new Message.Tick(partition, delivery.appendMicros(), heartbeat));
    }
  }

  /** Takes a tick, or a record that has been sorted and belongs here. */
  public void message(Message message) {
    if (message instanceof Delivery delivery) {
      Event event = sorter.decode(delivery);
      if (event != null) {
        accept(event, delivery);
      }
    } else if (message instanceof Message.Tick tick) {
      join.advance(tick.source(), tick.micros(), tick.heartbeat());
      if (tick.heartbeat() && tick.source() == partition && join.assembler().hasRunPastHorizon()) {
        sweeper.sweep(timeouts.horizon(), join.assembler()::hasExpired);
      }
    }
  }

  /** Moves past a record of this partition, and reports any before it that expired unread. */
  public void pass(long offset, long appendMicros) {
    long expected = position.nextOffset();
    long expired = position.pass(offset);
    if (expired > 0) {
      join.countExpired(expired);
      output.deadLetter(letters.expired(partition, appendMicros, expected, expired));
    }
  }

  /** Says that the records before this offset are left out on purpose. */
  public void beginAt(long offset) {
    position.beginAt(offset);
  }

  public long nextOffset() {
    return position.nextOffset();
  }

  /** Counts a record of this partition as rejected, and publishes its letter. */
  public void reject(DeadLetter letter) {
    join.countRejected();
    output.deadLetter(letter);
  }

  public PartitionJoin join() {
    return join;
  }

  private void accept(Event event, Delivery delivery) {
    if (join.accept(event, delivery.appendMicros()) == Disposition.TOO_LATE) {
      String reason =
          "request_id (\""
              + event.requestId()
              + "\") was already closed as incomplete, so this piece is too late. Pieces are awaited for "
              + timeouts.incomplete().toSeconds()
              + " s of silence after the end.";
      reject(letters.of(delivery, Fault.TOO_LATE, reason, event.requestId()));
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    position.write(out);
    join.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    position.write(out);
    join.writeSnapshot(out);
  }

  @Override
  public void replay(StateReader in) {
    position.read(in);
    join.replay(in);
    if (join.savedPartitions() != partitions) {
      throw new IncompatibleStateException(
          "The events topic has %d partitions, but the saved state is for %d, so open requests would be split. See docs/partitions.md."
              .formatted(partitions, join.savedPartitions()));
    }
  }

  private final class FromSorter implements Sorter.Output {
    @Override
    public void keep(Event event, Delivery delivery) {
      accept(event, delivery);
    }

    @Override
    public void reroute(byte[] requestId, Delivery delivery) {
      join.countRerouted();
      output.reroute(requestId, delivery);
    }

    @Override
    public void reject(DeadLetter letter) {
      JoinTask.this.reject(letter);
    }
  }
}
