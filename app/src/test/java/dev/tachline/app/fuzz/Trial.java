package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Gives a parser one input, and holds it to the properties that all parsers share. */
final class Trial {
  static final int MAX_INPUT_BYTES = 32 * 1024;
  static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Room for a reader's buffers. */
  private static final long FIXED_BYTES = 1 << 20;

  /** The checks parse again in other ways, and run a whole pipeline. */
  private static final long CHECKS_FIXED_BYTES = 8 << 20;

  private static final long CHECKS_BYTES_PER_BYTE = 20_000;

  private Trial() {}

  private record Cost(boolean accepted, long parsingBytes, long checkingBytes) {}

  /** Says whether the parser took the input. Throws if a property does not hold. */
  static boolean run(Target target, byte[] input) throws Exception {
    long size = Gzip.unpackedSize(input);
    long forParsing = FIXED_BYTES + size * target.bytesPerByte();
    long forChecking = CHECKS_FIXED_BYTES + size * CHECKS_BYTES_PER_BYTE;
    Cost cost = measure(target, input);
    if (cost.parsingBytes() > forParsing || cost.checkingBytes() > forChecking) {
      // The first run down a path also pays for loading its classes.
      cost = measure(target, input);
      assertThat(cost.parsingBytes())
          .as("bytes allocated to parse %d bytes", size)
          .isLessThanOrEqualTo(forParsing);
      assertThat(cost.checkingBytes())
          .as("bytes allocated to use what %d bytes held", size)
          .isLessThanOrEqualTo(forChecking);
    }
    return cost.accepted();
  }

  private static Cost measure(Target target, byte[] input) throws Exception {
    long start = THREADS.getCurrentThreadAllocatedBytes();
    Target.Checks checks;
    try {
      checks = target.parser().parse(input);
    } catch (Exception e) {
      if (target.refusals().stream().noneMatch(kind -> kind.isInstance(e))) {
        throw e;
      }
      long refusing = THREADS.getCurrentThreadAllocatedBytes() - start;
      assertThat(e.getMessage()).as("the reason in %s", e).isNotBlank();
      return new Cost(false, refusing, 0);
    }
    long parsed = THREADS.getCurrentThreadAllocatedBytes();
    checks.run();
    return new Cost(true, parsed - start, THREADS.getCurrentThreadAllocatedBytes() - parsed);
  }
}
