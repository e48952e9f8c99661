package dev.tachline.gateway.dialect;

import org.jspecify.annotations.Nullable;

/** The server's counts as the contract defines them. Null means that it has not given that one. */
record Usage(
    @Nullable Long input,
    @Nullable Long cached,
    @Nullable Long written,
    @Nullable Long output,
    @Nullable Long reasoning) {

  static final Usage NONE = new Usage(null, null, null, null, null);

  /** Every dialect states running totals, so a later count replaces an earlier one. */
  Usage replacedBy(Usage later) {
    return new Usage(
        later.input != null ? later.input : input,
        later.cached != null ? later.cached : cached,
        later.written != null ? later.written : written,
        later.output != null ? later.output : output,
        later.reasoning != null ? later.reasoning : reasoning);
  }
}
