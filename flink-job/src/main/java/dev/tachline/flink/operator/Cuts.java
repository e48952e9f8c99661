package dev.tachline.flink.operator;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.flink.plan.Range;
import dev.tachline.flink.types.HashSerializer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps requests that lie partly outside a range out of one partition's join, and reports each
 * once. What is known of them would give a wrong status, latency and bill.
 */
final class Cuts {
  /** Past every window that can be waiting, whatever the brokers' clocks say. */
  private static final long FAR_MICROS = Micros.of(Duration.ofDays(3650));

  private final Wiring wiring;
  private final Range range;
  private final int partition;
  private final PartitionJoin join;
  private final Outlet outlet;

  /** The requests with an event before the range, and whether each has been reported. */
  private final MapState<RequestHash, Boolean> earlier;

  private final ValueState<Long> count;
  private final boolean hasLead;

  Cuts(
      Wiring wiring,
      Range range,
      int partition,
      PartitionJoin join,
      KeyedStateStore store,
      Outlet outlet) {
    this.wiring = wiring;
    this.range = range;
    this.partition = partition;
    this.join = join;
    this.outlet = outlet;
    this.earlier =
        store.getMapState(
            new MapStateDescriptor<>("earlier", new HashSerializer(), BooleanSerializer.INSTANCE));
    this.count = store.getState(new ValueStateDescriptor<>("cut", LongSerializer.INSTANCE));
    this.hasLead = range.hasLead();
  }

  /** The event, if it is valid and of a kind that opens a request. */
  static @Nullable Event pieceIn(Delivery delivery, Wiring wiring) {
    try {
      Event event = wiring.decode(delivery);
      event.requireNotAheadOf(delivery.appendMicros());
      return event instanceof Event.Heartbeat || event instanceof Event.Stages ? null : event;
    } catch (InvalidEventException e) {
      return null;
    }
  }

  long count() {
    return inState(() -> requireNonNullElse(count.value(), 0L));
  }

  /** Notes a request with an event before the range. */
  void earlier(String requestId) {
    RequestHash hash = RequestHash.of(requestId);
    // The partition that held this event may be behind the others. No timeout passes meanwhile.
    if (join.assembler().abandon(requestId)) {
      reportEarlier(requestId);
    } else if (!inState(() -> earlier.contains(hash))) {
      mark(hash, false);
    }
  }

  /** Says whether the record belongs to a request that began too early, and deals with it if so. */
  boolean takes(Delivery delivery) {
    Event event = hasLead ? pieceIn(delivery, wiring) : null;
    if (event == null || join.assembler().isOpen(event.requestId())) {
      return false;
    }
    RequestHash hash = RequestHash.of(event.requestId());
    Optional<Boolean> reported = inState(() -> Optional.ofNullable(earlier.get(hash)));
    if (reported.isEmpty()) {
      return false;
    }
    join.countAccepted();
    if (!reported.get()) {
      reportEarlier(event.requestId());
    }
    return true;
  }

  /** Reports what is still open, and publishes every window. */
  void end() {
    for (String requestId : join.assembler().abandonOpen()) {
      report(
          requestId, range.stopOffsets(), "was still open at the end of the range", "End it later");
    }
    for (int source = 0; source < wiring.plan().partitions(); source++) {
      join.advance(source, range.endMicros() + FAR_MICROS, false);
    }
  }

  private void reportEarlier(String requestId) {
    mark(RequestHash.of(requestId), true);
    report(requestId, range.firstOffsets(), "has events before the range", "Begin it earlier");
  }

  private void report(String requestId, List<Long> edge, String why, String remedy) {
    RequestHash hash = RequestHash.of(requestId);
    outlet.deadLetter(
        new DeadLetter(
            "c%016x%016x".formatted(hash.high(), hash.low()),
            Fault.CUT,
            "request_id (\"%s\") %s, so it is in no total or bill. %s to count it."
                .formatted(requestId, why, remedy),
            range.endMicros(),
            wiring.plan().source().events(),
            partition,
            edge.get(partition),
            null,
            requestId,
            new byte[0],
            0));
    long cut = count() + 1;
    inState(
        () -> {
          count.update(cut);
          return cut;
        });
  }

  private void mark(RequestHash hash, boolean reported) {
    inState(
        () -> {
          earlier.put(hash, reported);
          return reported;
        });
  }

  private static <T> T inState(Callable<T> access) {
    try {
      return access.call();
    } catch (Exception e) {
      throw new FlinkRuntimeException("Cannot use the state of requests that the range cuts.", e);
    }
  }
}
