package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/**
 * How the events of one request have been reaching the log, which is what tells a request that
 * hangs from one in a backfill or from a sender that reports seldom.
 */
public final class Pulse {
  private static final long SECOND_MICROS = 1_000_000;
  private static final long UNKNOWN = -1;

  private long progressMicros;
  private long lagSeconds = Long.MAX_VALUE;
  private long arrivalMicros = UNKNOWN;
  private long firstChunkMicros = UNKNOWN;
  private long ttftKnownMicros;
  private long batchSeconds;
  private long unstreamedSeconds;
  private boolean streaming;
  private boolean ended;

  /** Whether more than the progress changed since the last save. Most events change no more. */
  private boolean changed;

  /** Takes an event that added something. A repeated start is no progress. */
  void note(Event event, long appendMicros) {
    progressMicros = Math.max(progressMicros, appendMicros);
    long latestMicros = event.timeMicros();
    if (event instanceof Event.Tokens tokens) {
      latestMicros += noteBatch(tokens);
    } else if (event instanceof Event.Start) {
      arrivalMicros = latestMicros;
      changed = true;
    } else if (event instanceof Event.End end) {
      noteEnd(latestMicros, end.outcome().status());
    } else if (event instanceof Event.Request whole) {
      Long ttftMicros = whole.ttftMicros();
      latestMicros += requireNonNullElse(whole.e2eMicros(), requireNonNullElse(ttftMicros, 0L));
      noteEnd(latestMicros, whole.outcome().status());
      arrivalMicros = whole.timeMicros();
      firstChunkMicros = ttftMicros == null ? firstChunkMicros : arrivalMicros + ttftMicros;
    }
    if (ttftKnownMicros == 0 && arrivalMicros != UNKNOWN && firstChunkMicros >= arrivalMicros) {
      ttftKnownMicros = appendMicros;
      changed = true;
    }
    long lag = (appendMicros - latestMicros) / SECOND_MICROS;
    if (Math.abs(lag) < Math.abs(lagSeconds)) {
      lagSeconds = lag;
      changed = true;
    }
  }

  /** Returns the time from the batch's first chunk to its last. */
  private long noteBatch(Event.Tokens tokens) {
    long spanMicros = 0;
    long longestMicros = 0;
    for (long gap : tokens.gapsMicros()) {
      spanMicros += gap;
      longestMicros = Math.max(longestMicros, gap);
    }
    // A stall inside a batch is the node's doing, and no habit of the sender.
    long seconds = (spanMicros - longestMicros) / SECOND_MICROS;
    if (!streaming || seconds > batchSeconds || tokens.index() == 0) {
      streaming = true;
      batchSeconds = Math.max(batchSeconds, seconds);
      firstChunkMicros = tokens.index() == 0 ? tokens.timeMicros() : firstChunkMicros;
      changed = true;
    }
    return spanMicros;
  }

  private void noteEnd(long finishMicros, Status status) {
    if (!streaming && arrivalMicros != UNKNOWN && status == Status.OK) {
      unstreamedSeconds = Math.max(0, finishMicros - arrivalMicros) / SECOND_MICROS;
    }
    ended = true;
    changed = true;
  }

  /** When the log took the latest event that added something. */
  public long progressMicros() {
    return progressMicros;
  }

  /** How far the log's clock was ahead of the sender's, at the event where they were closest. */
  public long lagSeconds() {
    return lagSeconds;
  }

  /** When the log took the event that made the TTFT known; 0 if none has. */
  public long ttftKnownMicros() {
    return ttftKnownMicros;
  }

  /** Meaningful only once it is known. */
  public long ttftMicros() {
    return firstChunkMicros - arrivalMicros;
  }

  /** The longest that the sender held chunks back, to send them in one event. */
  public long batchSeconds() {
    return batchSeconds;
  }

  /** How long it ran, if it succeeded with nothing said between its start and its end; else 0. */
  public long unstreamedSeconds() {
    return unstreamedSeconds;
  }

  /** Whether a tokens event has come. */
  public boolean streaming() {
    return streaming;
  }

  public boolean ended() {
    return ended;
  }

  /** {@code baseMicros} is a time close to the progress, which keeps the number short. */
  void write(StateWriter out, long baseMicros, boolean whole) {
    out.number(baseMicros - progressMicros);
    if (out.flag(whole || changed)) {
      out.number(lagSeconds);
      out.number(arrivalMicros);
      out.number(firstChunkMicros);
      out.number(ttftKnownMicros);
      out.number(batchSeconds);
      out.number(unstreamedSeconds);
      out.flag(streaming);
      out.flag(ended);
    }
    changed = false;
  }

  void replay(StateReader in, long baseMicros) {
    progressMicros = baseMicros - in.number();
    if (in.flag()) {
      lagSeconds = in.number();
      arrivalMicros = in.number();
      firstChunkMicros = in.number();
      ttftKnownMicros = in.number();
      batchSeconds = in.number();
      unstreamedSeconds = in.number();
      streaming = in.flag();
      ended = in.flag();
    }
  }
}
