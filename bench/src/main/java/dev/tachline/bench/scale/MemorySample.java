package dev.tachline.bench.scale;

import static dev.tachline.bench.scale.Figures.MEBIBYTE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A server's memory at one moment. The heap is what a full collection leaves. */
record MemorySample(long heapMib, long residentMib, long openRequests, double behindSeconds) {
  /** What the server's JVM needs to be sampled. */
  static final String JVM_OPTION = "-Xlog:gc:stdout";

  private static final Pattern COLLECTED =
      Pattern.compile("Pause Full \\(Diagnostic Command\\) \\d+M->(\\d+)M");

  static MemorySample take(Child child, Served server) throws IOException, InterruptedException {
    JsonNode status = server.status();
    long residentBytes = Usage.residentBytes(child.process().toHandle());
    return new MemorySample(
        liveHeapMib(child),
        residentBytes / MEBIBYTE,
        status.path("open_requests").asLong(),
        status.path("freshness_seconds").asDouble());
  }

  /** The JVM skips a collection that comes while native code holds an array, so this asks again. */
  private static long liveHeapMib(Child child) throws IOException, InterruptedException {
    int known = child.out().length();
    for (int tries = 0; tries < 20; tries++) {
      String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
      new ProcessBuilder(jcmd, Long.toString(child.process().pid()), "GC.run")
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start()
          .waitFor();
      child.requireAlive();
      var collected = COLLECTED.matcher(child.out());
      if (collected.find(known)) {
        return Long.parseLong(collected.group(1));
      }
    }
    throw new BenchFailure("jcmd could not make the server collect its heap.");
  }
}
