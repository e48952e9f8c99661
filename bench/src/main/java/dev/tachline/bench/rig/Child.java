package dev.tachline.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A program that a {@link Rig} runs. It can be started again, and its logs then carry on. */
public final class Child implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("ready at (http://\\S+)\\R");
  private static final int LAST_WORDS_CHARS = 2000;

  private final String name;
  private final Path folder;
  private final List<String> command;
  private volatile @Nullable Life life;
  private boolean closed;

  private record Life(Process process, long outFrom, long errFrom) {}

  Child(String name, Path folder, List<String> command) {
    this.name = name;
    this.folder = folder;
    this.command = List.copyOf(command);
  }

  public synchronized Child start() {
    if (closed || isAlive()) {
      throw new BenchFailure(name + (closed ? " was stopped for good." : " is already running."));
    }
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(Redirect.appendTo(folder.resolve("out.log").toFile()))
            .redirectError(Redirect.appendTo(folder.resolve("err.log").toFile()));
    long outFrom = folder.resolve("out.log").toFile().length();
    long errFrom = folder.resolve("err.log").toFile().length();
    try {
      life = new Life(builder.start(), outFrom, errFrom);
    } catch (IOException e) {
      throw new BenchFailure("Could not start " + name + ".", e);
    }
    return this;
  }

  /** Its working folder. */
  public Path folder() {
    return folder;
  }

  public Process process() {
    return life().process();
  }

  public boolean isAlive() {
    Life current = life;
    return current != null && current.process().isAlive();
  }

  public void requireAlive() {
    if (!isAlive()) {
      throw ended();
    }
  }

  /** Its standard output since the last start. */
  public String out() {
    return read("out.log", life().outFrom());
  }

  /** Its standard error since the last start. */
  public String err() {
    return read("err.log", life().errFrom());
  }

  /** Waits until it has written a match, on either stream. */
  public MatchResult await(Pattern pattern) {
    Wait.until(
        name + " to say \"" + pattern + "\"",
        () -> {
          boolean alive = isAlive();
          boolean said = pattern.matcher(out() + err()).find();
          if (!said && !alive) {
            throw ended();
          }
          return said;
        });
    return pattern.matcher(out() + err()).results().findFirst().orElseThrow();
  }

  /** The address that this very server announces, so no other can be answering there. */
  public String awaitUrl() {
    return await(READY).group(1);
  }

  /** Waits for it to end by itself with status 0, and returns its standard output. */
  public String awaitSuccess(Duration limit) {
    Wait.until(name + " to end", limit, () -> !isAlive());
    if (process().exitValue() != 0) {
      throw ended();
    }
    return out();
  }

  /** User and system time of all its threads since the last start. */
  public Duration cpu() {
    requireAlive();
    return Usage.cpu(process().toHandle());
  }

  /** As {@code kill -STOP}. */
  public void pause() {
    signal("STOP");
  }

  public void resume() {
    signal("CONT");
  }

  /** Sends SIGTERM, and returns the exit status. */
  public int stop() {
    process().destroy();
    Wait.until(name + " to stop", () -> !isAlive());
    return process().exitValue();
  }

  /** As {@code kill -9}, of the processes that it started too. */
  public void kill() {
    if (isAlive()) {
      List<ProcessHandle> descendants = process().descendants().toList();
      process().destroyForcibly().onExit().join();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    kill();
  }

  @Override
  public String toString() {
    return name;
  }

  private void signal(String signal) {
    requireAlive();
    try {
      Process kill =
          new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process().pid()).start();
      if (kill.onExit().join().exitValue() != 0) {
        throw new BenchFailure("Could not send " + signal + " to " + name + ".");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private BenchFailure ended() {
    String said = err().isBlank() ? out() : err();
    return new BenchFailure(
        "%s ended with status %d, having said: %s"
            .formatted(
                name,
                process().exitValue(),
                said.substring(Math.max(0, said.length() - LAST_WORDS_CHARS))));
  }

  private Life life() {
    Life current = life;
    if (current == null) {
      throw new BenchFailure(name + " was never started.");
    }
    return current;
  }

  private String read(String log, long from) {
    try (InputStream in = Files.newInputStream(folder.resolve(log))) {
      in.skipNBytes(from);
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
