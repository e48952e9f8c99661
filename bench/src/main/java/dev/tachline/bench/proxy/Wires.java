package dev.tachline.bench.proxy;

import dev.tachline.bench.rig.BenchFailure;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The two threads that the callers and the server share. One keeps time, and the other reads. */
final class Wires implements AutoCloseable {
  interface Action {
    void run() throws IOException;
  }

  interface Receiver {
    /** Returns false to have the connection closed. The bytes are valid only during the call. */
    boolean take(ByteBuffer bytes, long readNanos) throws IOException;

    /** The other end has closed the connection. */
    default void closed() throws IOException {}
  }

  private record Timed(long dueNanos, Action action) implements Delayed {
    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(dueNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
      return Long.signum(dueNanos - ((Timed) other).dueNanos);
    }
  }

  private final Selector selector = Selector.open();
  private final DelayQueue<Timed> agenda = new DelayQueue<>();
  private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10);
  private final List<Thread> threads =
      List.of(new Thread(this::keepTime, "bench-timer"), new Thread(this::read, "bench-reader"));
  private volatile @Nullable Exception fault;

  private Wires() throws IOException {}

  static Wires start() throws IOException {
    Wires wires = new Wires();
    for (Thread thread : wires.threads) {
      thread.setDaemon(true);
      thread.start();
    }
    return wires;
  }

  /** Fails where it would have to wait: a socket's buffer holds seconds of a stream. */
  static void write(SocketChannel channel, byte[] bytes) throws IOException {
    if (channel.write(ByteBuffer.wrap(bytes)) < bytes.length) {
      throw new IOException("The other end has stopped reading.");
    }
  }

  void at(long dueNanos, Action action) {
    agenda.add(new Timed(dueNanos, action));
  }

  void onConnection(ServerSocketChannel server, Action accept) throws IOException {
    server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, accept);
    selector.wakeup();
  }

  void onBytes(SocketChannel channel, Receiver receiver) throws IOException {
    Action read =
        () -> {
          if (channel.read(buffer.clear()) < 0) {
            channel.close();
            receiver.closed();
          } else if (!receiver.take(buffer.flip(), System.nanoTime())) {
            channel.close();
          }
        };
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, read);
    selector.wakeup();
  }

  void requireSound() {
    Exception seen = fault;
    if (seen != null) {
      throw new BenchFailure("A stream broke.", seen);
    }
  }

  @Override
  public void close() throws IOException {
    threads.forEach(Thread::interrupt);
    for (SelectionKey key : List.copyOf(selector.keys())) {
      key.channel().close();
    }
    selector.close();
  }

  private void keepTime() {
    try {
      while (fault == null) {
        agenda.take().action().run();
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      fault = e;
    }
  }

  private void read() {
    try {
      while (fault == null) {
        selector.select();
        for (SelectionKey key : selector.selectedKeys()) {
          ((Action) key.attachment()).run();
        }
        selector.selectedKeys().clear();
      }
    } catch (IOException | RuntimeException e) {
      fault = e;
    }
  }
}
