package dev.tachline.core.join;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Partial;
import java.util.stream.LongStream;

/** What one partition's join sends to the other joins, and to the merges. */
public sealed interface Message permits Delivery, Message.Tick, Message.Share, Message.Totals {
  int TICK = 0;
  int DELIVERY = 1;
  int SHARE = 2;
  int TOTALS = 3;

  /**
   * A partition's clock. It goes to every partition, after all that came before that time.
   *
   * @param heartbeat the time is that of a heartbeat
   */
  record Tick(int source, long micros, boolean heartbeat) implements Message {}

  /** One partition's share of a window. */
  record Share(Partial partial) implements Message {}

  /** A join's clock and totals. It goes to every partition, after the shares due by then. */
  record Totals(Progress progress) implements Message {}

  default byte[] encode() {
    StateWriter out = new StateWriter();
    write(out);
    return out.toBytes();
  }

  default void write(StateWriter out) {
    if (this instanceof Tick tick) {
      out.number(TICK);
      out.number(tick.source());
      out.number(tick.micros());
      out.flag(tick.heartbeat());
    } else if (this instanceof Delivery delivery) {
      out.number(DELIVERY);
      out.number(delivery.partition());
      out.number(delivery.offset());
      out.number(delivery.appendMicros());
      out.bytes(delivery.value());
      out.optionalBytes(delivery.schemaId());
    } else if (this instanceof Share share) {
      out.number(SHARE);
      share.partial().write(out);
    } else if (this instanceof Totals totals) {
      Progress progress = totals.progress();
      Tally events = progress.events();
      out.number(TOTALS);
      LongStream.of(
              progress.partition(),
              progress.clockMicros(),
              events.accepted(),
              events.duplicate(),
              events.rejected(),
              progress.rerouted(),
              progress.expired(),
              progress.spilledParts(),
              progress.openRequests())
          .forEach(out::number);
    }
  }

  static Message decode(byte[] bytes) {
    return StateReader.read(bytes, Message::read);
  }

  static Message read(StateReader in) {
    int kind = in.integer();
    return switch (kind) {
      case TICK -> new Tick(in.integer(), in.number(), in.flag());
      case DELIVERY ->
          new Delivery(in.integer(), in.number(), in.number(), in.bytes(), in.optionalBytes());
      case SHARE -> new Share(Partial.read(in));
      case TOTALS ->
          new Totals(
              new Progress(
                  in.integer(),
                  in.number(),
                  new Tally(in.number(), in.number(), in.number()),
                  in.number(),
                  in.number(),
                  in.number(),
                  in.number()));
      default ->
          throw new IncompatibleStateException(
              "An internal topic holds a message of kind "
                  + kind
                  + ", which only a newer Tachline can read.");
    };
  }
}
