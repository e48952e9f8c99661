package dev.tachline.config;

import org.jspecify.annotations.Nullable;

/**
 * A bearer token and what it allows. The text form hides the token.
 *
 * @param tenant whose data the key reads; set only for the tenant role
 */
public record ApiKey(String key, Role role, @Nullable String tenant) {

  /** What a key may do. */
  public enum Role {
    ADMIN,
    /** Only posts events. */
    INGEST,
    /** Only reads, and only its own tenant. */
    TENANT
  }

  @Override
  public String toString() {
    return "ApiKey[role=" + role + ", tenant=" + tenant + "]";
  }
}
