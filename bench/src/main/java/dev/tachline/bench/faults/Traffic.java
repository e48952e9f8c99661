package dev.tachline.bench.faults;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A fleet that sends requests as they happen, and remembers the truth about them. */
final class Traffic implements AutoCloseable {
  private static final long STEP_MILLIS = 100;
  private static final long MINUTE_MICROS = 60_000_000;
  private static final long[] CLOCK_ERRORS_MICROS = {
    10 * MINUTE_MICROS, -7 * MINUTE_MICROS, -3 * 1440 * MINUTE_MICROS, -400 * 1440 * MINUTE_MICROS
  };

  /** Ways to misbehave. */
  enum Vice {
    REPEATS,
    POISON,
    BAD_CLOCKS
  }

  private record Due(long micros, Sender sender, Piece piece) {}

  private final Sender posts;
  private final Sender records;
  private final int perSecond;
  private final Random random;
  private final Queue<Due> agenda = new PriorityQueue<>(Comparator.comparingLong(Due::micros));
  private final Set<Vice> vices = EnumSet.noneOf(Vice.class);
  private final List<Generation> requests = new ArrayList<>();
  private final Set<String> poison = new HashSet<>();
  private final long beganMicros = nowMicros();
  private long events;
  private boolean finished;

  Traffic(Http gateway, Sender.Route direct, int perSecond, long seed) {
    this.posts = new Sender(gateway::postEvents);
    this.records = new Sender(direct);
    this.perSecond = perSecond;
    this.random = new Random(seed);
    Thread thread = new Thread(this::run, "traffic");
    thread.setDaemon(true);
    thread.start();
  }

  synchronized void take(Vice vice) {
    vices.add(vice);
    // However briefly it lasts, it happens.
    misbehave();
  }

  synchronized void drop(Vice vice) {
    vices.remove(vice);
  }

  /** Comes true once all that is due by now is acknowledged. */
  BooleanSupplier caughtUp() {
    BooleanSupplier posted = posts.caughtUp();
    BooleanSupplier produced = records.caughtUp();
    return () -> posted.getAsBoolean() && produced.getAsBoolean();
  }

  /** Begins no more requests, and sends the rest of those that are open at once. */
  synchronized Truth finish() {
    finished = true;
    sendUpTo(Long.MAX_VALUE);
    return new Truth(List.copyOf(requests), events, Set.copyOf(poison), beganMicros);
  }

  @Override
  public synchronized void close() {
    finished = true;
    posts.close();
    records.close();
  }

  static long nowMicros() {
    return System.currentTimeMillis() * 1000;
  }

  private void run() {
    while (step()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(STEP_MILLIS));
    }
  }

  private synchronized boolean step() {
    long now = nowMicros();
    if (!finished) {
      while (requests.size() < (now - beganMicros) * perSecond / 1_000_000) {
        begin(now);
      }
      misbehave();
      sendUpTo(now);
    }
    return !finished;
  }

  private void begin(long now) {
    boolean badClock = vices.contains(Vice.BAD_CLOCKS) && random.nextBoolean();
    boolean setBack = badClock && random.nextInt(4) == 0;
    long error =
        badClock && !setBack ? CLOCK_ERRORS_MICROS[random.nextInt(CLOCK_ERRORS_MICROS.length)] : 0;
    Generation request = Generation.draw("r" + requests.size(), now + error, setBack, random);
    requests.add(request);
    boolean orderly = !request.is("lost") && !request.holed() && !setBack;
    // Some starts come after the first chunks, and some ends after the request was given up.
    List<Script.Line> lines =
        orderly && random.nextInt(10) == 0
            ? List.of(Script.whole(request))
            : Script.streamed(
                request,
                random.nextInt(10) == 0 ? 2_000_000 : 0,
                random.nextInt(30) == 0 ? (Settings.LOST_SECONDS + 4) * 1_000_000L : 0);
    Sender sender = anySender();
    lines.forEach(line -> agenda.add(new Due(now + line.afterMicros(), sender, line.piece())));
    events += lines.size();
  }

  private void misbehave() {
    if (vices.contains(Vice.REPEATS)) {
      for (int i = 0; i < 50; i++) {
        anySender().anyEarlier(random).ifPresent(anySender()::send);
      }
    }
    if (vices.contains(Vice.POISON)) {
      anySender().send(Poison.line(nextMark(), random));
      records.send(Poison.value(nextMark(), random));
    }
    if (vices.contains(Vice.BAD_CLOCKS)) {
      anySender().send(Poison.fromTheFuture(nextMark()));
    }
  }

  private void sendUpTo(long micros) {
    while (!agenda.isEmpty() && agenda.element().micros() <= micros) {
      Due due = agenda.remove();
      due.sender().send(due.piece());
    }
  }

  private String nextMark() {
    String mark = "poison-" + poison.size();
    poison.add(mark);
    return mark;
  }

  private Sender anySender() {
    return random.nextBoolean() ? posts : records;
  }
}
