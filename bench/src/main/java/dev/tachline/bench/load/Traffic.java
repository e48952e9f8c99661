package dev.tachline.bench.load;

import dev.tachline.core.event.Event;
import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.function.LongUnaryOperator;

/**
 * A workload's events, in the order in which a fleet would send them. The first requests arrive
 * evenly over one request's life, and after that each takes the place of one that ended.
 */
public final class Traffic implements Iterator<Event> {
  /** The pipeline publishes a window early when it is over 30 s ahead. */
  private static final long MAX_AHEAD_MICROS = 15_000_000;

  private final Workload workload;
  private final Draws draws;
  private final LongUnaryOperator toArrivalMicros;
  private final PriorityQueue<Answer> open =
      new PriorityQueue<>(Comparator.comparingLong(Answer::dueMicros));

  private long requestsLeft;
  private int ramped;
  private long events;
  private Totals ended = Totals.NONE;

  private Traffic(Workload workload, long requests, LongUnaryOperator toArrivalMicros) {
    this.workload = workload;
    this.draws = new Draws(workload);
    this.toArrivalMicros = toArrivalMicros;
    this.requestsLeft = requests;
    rampUp();
  }

  /** Dated by its own clock, which starts at {@code startMicros} since the epoch. */
  public static Traffic from(long startMicros, Workload workload, long requests) {
    return new Traffic(workload, requests, dueMicros -> startMicros + dueMicros);
  }

  /**
   * For sending faster than its own clock runs. Each request is dated from the moment when it is
   * drawn, so that it falls in a window that is still open, as live traffic does.
   */
  public static Traffic nearNow(Workload workload, long requests) {
    long earlierMicros = Math.max(0, workload.lifeMicros() - MAX_AHEAD_MICROS);
    return new Traffic(
        workload, requests, dueMicros -> System.currentTimeMillis() * 1000 - earlierMicros);
  }

  @Override
  public boolean hasNext() {
    return !open.isEmpty();
  }

  /** When the next event is due, from the start of the traffic's own clock. */
  public long dueMicros() {
    return open.element().dueMicros();
  }

  @Override
  public Event next() {
    Answer answer = open.poll();
    if (answer == null) {
      throw new NoSuchElementException();
    }
    Event event = answer.next();
    events++;
    if (event instanceof Event.End) {
      ended = ended.plus(answer.totals());
      arrive(answer.dueMicros());
    } else {
      answer.advance();
      open.add(answer);
    }
    rampUp();
    return event;
  }

  /** Lets the open requests finish, and begins no more. */
  public void drain() {
    requestsLeft = 0;
  }

  /** Of what was given out so far. */
  public Totals totals() {
    return ended.plus(new Totals(events, 0, 0, 0, 0, 0, 0));
  }

  private void rampUp() {
    while (ramped < workload.openRequests() && requestsLeft > 0) {
      long dueMicros = workload.lifeMicros() * ramped / workload.openRequests();
      if (!open.isEmpty() && dueMicros > dueMicros()) {
        return;
      }
      ramped++;
      arrive(dueMicros);
    }
  }

  private void arrive(long dueMicros) {
    if (requestsLeft > 0) {
      requestsLeft--;
      open.add(new Answer(workload, draws, dueMicros, toArrivalMicros.applyAsLong(dueMicros)));
    }
  }
}
