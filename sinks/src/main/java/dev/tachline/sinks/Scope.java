package dev.tachline.sinks;

import java.util.Locale;

/** The ways in which stored windows are split. Every request is in one series of each. */
enum Scope {
  /** By model, tenant and use case. */
  TENANT,
  /** By model and node. */
  NODE,
  /** By model and use case: the tenants merged once, so that no query has to. */
  FLEET,
  /** Not split at all, so that the whole fleet's chart reads one row a step. Coarse levels only. */
  TOTAL;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
