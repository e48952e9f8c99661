package dev.tachline.bench.rig;

import dev.tachline.app.Main;
import dev.tachline.app.broker.LocalPorts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.utils.Utils;

/** One run's scratch folder, ports and processes. All go when it closes or the JVM ends. */
public final class Rig implements AutoCloseable {
  private final Path root;
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private final Set<Integer> ports = ConcurrentHashMap.newKeySet();
  private volatile boolean keep;
  private boolean closed;

  private Rig(Path root) {
    this.root = root;
  }

  public static Rig open() throws IOException {
    Rig rig = new Rig(Files.createTempDirectory("tachline-bench-"));
    Runtime.getRuntime().addShutdownHook(new Thread(rig::close, "rig-cleanup"));
    return rig;
  }

  /** A folder of this name, made if it is missing. */
  public Path folder(String name) {
    try {
      return Files.createDirectories(root.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A free port on 127.0.0.1, below the range that outgoing connections take theirs from. */
  public int port() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
      if (ports.add(port) && LocalPorts.isFree(port)) {
        return port;
      }
    }
  }

  /** Starts any program, in the folder {@code name}. */
  public synchronized Child start(String name, List<String> command) {
    return own(new Child(name, folder(name), command)).start();
  }

  public Child java(String name, Jvm jvm, Class<?> main, String... args) {
    return start(name, jvm.command(folder(name + "/tmp"), main, args));
  }

  /** Starts a command of the product. */
  public Child tachline(String name, Jvm jvm, String... args) {
    return java(name, jvm, Main.class, args);
  }

  /** Closes a part with the rig, the newest first. */
  public synchronized <T extends AutoCloseable> T own(T part) {
    if (closed) {
      throw new BenchFailure("The run was stopped.");
    }
    owned.push(part);
    return part;
  }

  /** Leaves the folder in place, for its logs. */
  public Path keep() {
    keep = true;
    return root;
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (AutoCloseable part = owned.poll(); part != null; part = owned.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        Output.progress("Could not stop %s: %s", part, e);
      }
    }
    try {
      if (!keep) {
        Utils.delete(root.toFile());
      }
    } catch (IOException e) {
      Output.progress("Could not delete %s: %s", root, e);
    }
  }
}
