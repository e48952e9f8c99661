package dev.tachline.app.topology;

import static dev.tachline.app.topology.TestTopics.nowMicros;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Event;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * Sends requests of four events without a pause, with fifty open at any time. Half of the events go
 * where their key says, and half to any partition.
 */
final class SteadySender implements AutoCloseable {
  private static final int OPEN = 50;

  private final TestTopics topics;
  private final Random random = new Random(1);
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> sending;
  private volatile int partitions = TestTopics.PARTITIONS;
  private int begun;

  SteadySender(TestTopics topics) {
    this.topics = topics;
    sending = thread.scheduleWithFixedDelay(this::step, 0, 20, TimeUnit.MILLISECONDS);
  }

  void spreadOver(int count) {
    partitions = count;
  }

  /** Ends the requests that are open, and returns how many it sent in all. */
  int finish() throws Exception {
    sending.cancel(false);
    return thread
        .submit(
            () -> {
              for (int number = Math.max(0, begun - OPEN); number < begun; number++) {
                end(number);
              }
              topics.flush();
              return begun;
            })
        .get();
  }

  private void step() {
    String id = "steady-" + begun;
    send(Samples.start(id, nowMicros()));
    send(Samples.chunk(id, 0, nowMicros()));
    if (++begun > OPEN) {
      end(begun - OPEN - 1);
    }
  }

  private void end(int number) {
    send(Samples.chunk("steady-" + number, 1, nowMicros()));
    send(Samples.end("steady-" + number, 2, nowMicros()));
  }

  private void send(Event event) {
    topics.sendRaw(
        random.nextBoolean() ? null : random.nextInt(partitions),
        event.requestId().getBytes(UTF_8),
        topics.wire.encodeEvent(event));
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
