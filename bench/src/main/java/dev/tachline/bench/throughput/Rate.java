package dev.tachline.bench.throughput;

import java.time.Duration;

/** Tokens, with the CPU time of all threads of the process that took them, and the wall time. */
public record Rate(double tokens, Duration cpu, Duration wall) {
  public double tokensPerCpuSecond() {
    return tokens / ((double) cpu.toNanos() / 1e9);
  }

  public double tokensPerSecond() {
    return tokens / ((double) wall.toNanos() / 1e9);
  }
}
