package dev.tachline.app.route;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A few threads, and a bounded line of calls that wait for them. One tenant's keys get half of
 * each, so they cannot shut anyone else out.
 */
final class Line {
  private final String calls;
  private final int threads;
  private final int places;
  private final WorkerExecutor executor;
  private final List<Turn> running = new ArrayList<>();
  private final List<Turn> waiting = new ArrayList<>();

  private record Turn(@Nullable String tenant, Context context, Promise<Boolean> come) {}

  /** {@code calls} names them in the plural. */
  Line(Vertx vertx, String calls, int threads, int places) {
    this.calls = calls;
    this.threads = threads;
    this.places = places;
    executor = vertx.createSharedWorkerExecutor("tachline-" + calls, threads, 1, TimeUnit.DAYS);
  }

  /** To be called on the event loop. Fails with a {@link Refusal} if the line is full. */
  <T> Future<T> run(Caller caller, Callable<T> work) {
    Turn turn = new Turn(caller.ownTenant(), Vertx.currentContext(), Promise.promise());
    return join(turn)
        .compose(
            come ->
                executor.executeBlocking(work, /* ordered= */ false).andThen(done -> leave(turn)));
  }

  private synchronized Future<Boolean> join(Turn turn) {
    if (waiting.size() >= places) {
      return Future.failedFuture(
          new Refusal(503, places + " " + calls + " are waiting already. Try again shortly."));
    }
    if (!hasRoom(waiting, turn, places)) {
      return Future.failedFuture(
          new Refusal(
              429, "Too many of this tenant's " + calls + " are waiting. Send fewer at once."));
    }
    waiting.add(turn);
    advance();
    return turn.come().future();
  }

  private synchronized void leave(Turn turn) {
    running.remove(turn);
    advance();
  }

  private void advance() {
    for (var turns = waiting.iterator(); turns.hasNext() && running.size() < threads; ) {
      Turn turn = turns.next();
      if (hasRoom(running, turn, threads)) {
        turns.remove();
        running.add(turn);
        turn.context().runOnContext(none -> turn.come().complete(true));
      }
    }
  }

  private static boolean hasRoom(List<Turn> others, Turn turn, int size) {
    String tenant = turn.tenant();
    return tenant == null
        || others.stream().filter(other -> tenant.equals(other.tenant())).count() < size / 2;
  }
}
