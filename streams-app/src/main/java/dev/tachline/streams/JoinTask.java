package dev.tachline.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.schemas.EventHeaders;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what each record of one events partition is: ours, another partition's, or rejected. */
final class JoinTask implements Journaled {
  private static final Logger LOG = LoggerFactory.getLogger(JoinTask.class);
  private static final int MAX_REROUTED_BYTES = TopicSetup.MAX_INTERNAL_RECORD_BYTES / 2;
  private static final byte[] EMPTY = {};

  private final Wiring wiring;
  private final int partition;
  private final Outlet outlet;
  private final RocksRequestStore store;
  private final PartitionJoin join;
  private final ReadPosition position;
  private final DeadLetters letters;

  JoinTask(Wiring wiring, int partition, RocksRequestStore store, Outlet outlet) {
    this.wiring = wiring;
    this.partition = partition;
    this.outlet = outlet;
    this.store = store;
    this.join =
        new PartitionJoin(
            wiring.policy(),
            wiring.alerts(),
            partition,
            wiring.partitions(),
            wiring.memory().ofPartition(),
            store,
            outlet);
    this.position = new ReadPosition(() -> wiring.logStart().applyAsLong(partition));
    this.letters = new DeadLetters(wiring.topics().events());
  }

  /** Takes a record of the events topic. */
  void event(long offset, long appendMicros, byte @Nullable [] value, Headers headers) {
    Header schemaId = headers.lastHeader(EventHeaders.SCHEMA_ID);
    Delivery delivery =
        new Delivery(
            partition,
            offset,
            appendMicros,
            value == null ? EMPTY : value,
            schemaId == null ? null : schemaId.value());
    reportExpiredBefore(delivery);
    DeadLetter marked = letters.markedIn(headers, delivery);
    if (marked != null) {
      reject(marked);
    }
    Event event = marked == null ? decode(delivery) : null;
    boolean heartbeat = event instanceof Event.Heartbeat;
    if (event != null && !heartbeat) {
      route(event, delivery);
    }
    if (position.shouldTick(appendMicros, heartbeat)) {
      outlet.broadcast(new Message.Tick(partition, appendMicros, heartbeat));
    }
  }

  /** Takes what another partition's task, or this one, sent through the internal topic. */
  void message(Message message) {
    if (message instanceof Delivery delivery) {
      Event event = decode(delivery);
      if (event != null) {
        accept(event, delivery);
      }
    } else if (message instanceof Message.Tick tick) {
      join.advance(tick.source(), tick.micros(), tick.heartbeat());
      if (tick.heartbeat() && tick.source() == partition && join.assembler().hasRunPastHorizon()) {
        store.sweep(wiring.policy().timeouts().horizon(), join.assembler()::hasExpired);
      }
    }
  }

  private void reportExpiredBefore(Delivery delivery) {
    long expected = position.nextOffset();
    long expired = position.pass(delivery.offset());
    if (expired > 0) {
      DeadLetter notice = letters.expired(delivery, expected, expired);
      LOG.error("{}", notice.reason());
      join.countExpired(expired);
      outlet.deadLetter(notice);
    }
  }

  /** The event; null when it was rejected. */
  private @Nullable Event decode(Delivery delivery) {
    Event event = null;
    try {
      event = wiring.decoder().decode(delivery);
      if (!(event instanceof Event.Heartbeat)) {
        event.requireNotAheadOf(delivery.appendMicros());
      }
      return event;
    } catch (InvalidEventException e) {
      reject(letters.of(delivery, e.fault(), e.reason(), event == null ? null : event.requestId()));
      return null;
    }
  }

  /** The id inside the event decides, so a missing or wrong key does no harm. */
  private void route(Event event, Delivery delivery) {
    byte[] id = event.requestId().getBytes(UTF_8);
    if (Utils.toPositive(Utils.murmur2(id)) % wiring.partitions() == partition) {
      accept(event, delivery);
    } else if (delivery.value().length > MAX_REROUTED_BYTES) {
      String reason =
          "An event of "
              + delivery.value().length
              + " bytes is on the wrong partition, and too large to reroute. Key it by request_id with murmur2, or send fewer chunks in each event.";
      reject(letters.of(delivery, Fault.TOO_LARGE, reason, event.requestId()));
    } else {
      join.countRerouted();
      outlet.reroute(id, delivery);
    }
  }

  private void accept(Event event, Delivery delivery) {
    if (join.accept(event, delivery.appendMicros()) == Disposition.TOO_LATE) {
      String reason =
          "request_id (\""
              + event.requestId()
              + "\") was already closed as incomplete, so this piece is too late. Pieces are awaited for "
              + wiring.policy().timeouts().incomplete().toSeconds()
              + " s of silence after the end.";
      reject(letters.of(delivery, Fault.TOO_LATE, reason, event.requestId()));
    }
  }

  private void reject(DeadLetter letter) {
    join.countRejected();
    outlet.deadLetter(letter);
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
  }
}
