package dev.tachline.app.check;

import dev.tachline.app.cli.Causes;
import dev.tachline.app.cli.CommandFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One subject, looked at on a thread of its own, so that what hangs holds up no other. */
final class Check {
  private final String subject;
  private final List<Finding> found = new CopyOnWriteArrayList<>();
  private final Thread thread;

  private Check(String subject, Consumer<Consumer<Finding>> work) {
    this.subject = subject;
    this.thread = new Thread(() -> run(work), "check " + subject);
    thread.setDaemon(true);
  }

  /** The work reports as it goes, and may end by throwing a {@link CommandFailure}. */
  static Check begin(String subject, Consumer<Consumer<Finding>> work) {
    Check check = new Check(subject, work);
    check.thread.start();
    return check;
  }

  String subject() {
    return subject;
  }

  /** What it has found by the deadline. */
  List<Finding> await(long deadlineNanos) throws InterruptedException {
    TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
    boolean unfinished = thread.isAlive();
    List<Finding> all = new ArrayList<>(found);
    if (unfinished) {
      all.add(
          Finding.failed(
              "It did not answer in time. Check its address and the firewalls on the way, or raise --timeout."));
    }
    return all;
  }

  private void run(Consumer<Consumer<Finding>> work) {
    try {
      work.accept(found::add);
    } catch (CommandFailure e) {
      found.add(Finding.of(e));
    } catch (RuntimeException | LinkageError e) {
      found.add(Finding.failed(Causes.describe(e)));
    }
  }
}
