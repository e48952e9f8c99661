package dev.tachline.gateway.read.vllm;

import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import java.util.Arrays;

/** One number for each request. NaN, or a position past the end, means not given. */
final class Column {
  static final int MAX_REQUESTS = 5_000_000;

  private double[] values = new double[64];
  private int size;

  /** Refuses the run once it has more requests than may be held in memory. */
  static void requireRoom(int requests) {
    if (requests >= MAX_REQUESTS) {
      throw new InvalidEventException(
          Fault.TOO_LARGE, "The result has over " + MAX_REQUESTS + " requests, the limit.");
    }
  }

  void add(double value) {
    requireRoom(size);
    values = size == values.length ? Arrays.copyOf(values, size * 2) : values;
    values[size++] = value;
  }

  double get(int request) {
    return request < size ? values[request] : Double.NaN;
  }

  int size() {
    return size;
  }
}
