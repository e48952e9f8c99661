package dev.tachline.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** What a running process has used, as the operating system counts it. */
public final class Usage {
  private Usage() {}

  /** User and system time of all its threads, in steps of 10 ms on Linux. */
  public static Duration cpu(ProcessHandle process) {
    return process
        .info()
        .totalCpuDuration()
        .orElseThrow(() -> new BenchFailure("No CPU time is known for process " + process + "."));
  }

  public static long residentBytes(ProcessHandle process) {
    return status(process, "VmRSS:");
  }

  public static long peakResidentBytes(ProcessHandle process) {
    return status(process, "VmHWM:");
  }

  private static long status(ProcessHandle process, String field) {
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    try {
      return Files.readAllLines(status).stream()
          .filter(line -> line.startsWith(field))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst()
          .orElseThrow(() -> new BenchFailure("Process " + process + " has ended."));
    } catch (IOException e) {
      throw new BenchFailure("Measuring memory needs Linux and a running process.", e);
    }
  }
}
