package dev.tachline.bench.throughput;

import java.time.Duration;

/** Tokens, with the CPU time of all threads of the process that took them. */
public record Rate(double tokens, Duration cpu) {
  public double tokensPerCpuSecond() {
    return tokens / ((double) cpu.toNanos() / 1e9);
  }
}
