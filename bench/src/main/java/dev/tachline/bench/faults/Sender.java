package dev.tachline.bench.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Sends pieces on a thread of its own, again and again until they are acknowledged. */
final class Sender implements AutoCloseable {
  private static final int MAX_BATCH = 2000;
  private static final int REMEMBERED = 20_000;
  private static final long PAUSE_MILLIS = 200;

  private final Route route;
  private final BlockingQueue<Piece> queue = new LinkedBlockingQueue<>();
  private final List<Piece> remembered = new ArrayList<>();
  private final AtomicLong given = new AtomicLong();
  private final AtomicLong acknowledged = new AtomicLong();
  private final Thread thread = new Thread(this::run, "sender");

  /** A way into the pipeline. */
  interface Route extends AutoCloseable {
    /** Whether all were acknowledged. If not, any of them may have been taken. */
    boolean deliver(List<Piece> pieces) throws InterruptedException;

    @Override
    default void close() {}
  }

  Sender(Route route) {
    this.route = route;
    thread.setDaemon(true);
    thread.start();
  }

  void send(Piece piece) {
    given.incrementAndGet();
    queue.add(piece);
  }

  /** Comes true once all that was given so far is acknowledged. */
  BooleanSupplier caughtUp() {
    long target = given.get();
    return () -> acknowledged.get() >= target;
  }

  /** An event that was acknowledged, if one was. */
  synchronized Optional<Piece> anyEarlier(Random random) {
    return remembered.isEmpty()
        ? Optional.empty()
        : Optional.of(remembered.get(random.nextInt(remembered.size())));
  }

  @Override
  public void close() {
    thread.interrupt();
    route.close();
  }

  private void run() {
    try {
      while (true) {
        List<Piece> batch = new ArrayList<>(List.of(queue.take()));
        queue.drainTo(batch, MAX_BATCH);
        // An end that an outage parts from its chunks would rightly close its request without them.
        insist(batch.stream().filter(piece -> !piece.isEnd()).toList());
        insist(batch.stream().filter(Piece::isEnd).toList());
        remember(batch);
        acknowledged.addAndGet(batch.size());
        Thread.sleep(queue.size() > MAX_BATCH ? 0 : PAUSE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void insist(List<Piece> pieces) throws InterruptedException {
    while (!pieces.isEmpty() && !route.deliver(pieces)) {
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  /**
   * Keeps some of every age, so that a repeat may be of an open request or of a long closed one.
   */
  private synchronized void remember(List<Piece> batch) {
    if (remembered.size() > REMEMBERED) {
      List<Piece> half =
          IntStream.range(0, remembered.size() / 2).mapToObj(i -> remembered.get(2 * i)).toList();
      remembered.clear();
      remembered.addAll(half);
    }
    batch.stream().filter(piece -> piece.event() != null).forEach(remembered::add);
  }
}
