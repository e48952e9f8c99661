package dev.tachline.bench.faults;

import static java.util.Objects.requireNonNull;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A process, and whether the run has put it out of action. It must never end by itself. */
final class Node {
  private final Child child;
  private final @Nullable Http http;
  private boolean harmed;

  /** {@code http} is null for a broker. */
  Node(Child child, @Nullable Http http) {
    this.child = child;
    this.http = http;
  }

  /** Starts {@code tachline serve} on a port and a data folder of its own. */
  static Node serve(Rig rig, String name, Jvm jvm, List<String> options) {
    int port = rig.port();
    List<String> args = new ArrayList<>(List.of("serve", "--data-dir=data", "--port=" + port));
    args.addAll(options);
    return new Node(
        rig.tachline(name, jvm, args.toArray(String[]::new)), new Http("http://127.0.0.1:" + port));
  }

  Http http() {
    return requireNonNull(http);
  }

  Child child() {
    return child;
  }

  boolean isHarmed() {
    return harmed;
  }

  void kill() {
    child.requireAlive();
    harmed = true;
    child.kill();
  }

  void pause() {
    harmed = true;
    child.pause();
  }

  /** As a scheduler would, with SIGTERM. */
  void stop() {
    child.requireAlive();
    harmed = true;
    int status = child.stop();
    if (status != 0) {
      throw new BenchFailure(child + " was asked to stop, and ended with status " + status + ".");
    }
  }

  void restore() {
    if (child.isAlive()) {
      child.resume();
    } else {
      // A killed JVM leaves its native libraries behind.
      delete("tmp");
      child.folder().resolve("tmp").toFile().mkdir();
      child.start();
    }
    harmed = false;
  }

  /** Deletes a folder under its working one. */
  void delete(String folder) {
    try {
      Utils.delete(child.folder().resolve(folder).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void requireAliveUnlessHarmed() {
    if (!harmed) {
      child.requireAlive();
    }
  }

  /** Why it is not at work, unless it is. A broker is judged by its replicas instead. */
  Optional<String> trouble() {
    if (http == null) {
      return Optional.empty();
    }
    Http.Reply reply = http.glance("/readyz");
    return reply.status() == 200 ? Optional.empty() : Optional.of(child + ": " + reply.body());
  }

  @Override
  public String toString() {
    return child.toString();
  }
}
