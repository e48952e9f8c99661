package dev.tachline.bench.emitter;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What the calling thread allocates. JMH's own profiler adds in the emitter's threads. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class CallerHeap {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  public long callerBytes;
  public long callerTokens;

  void begin() {
    callerBytes -= THREADS.getCurrentThreadAllocatedBytes();
  }

  void end() {
    callerBytes += THREADS.getCurrentThreadAllocatedBytes();
    callerTokens += Batch.TOKENS;
  }
}
