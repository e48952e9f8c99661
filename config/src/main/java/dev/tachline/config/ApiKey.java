package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A bearer token and what it allows. The text form hides the token.
 *
 * @param key the token, or {@code sha256:} and the hex digits of its hash
 * @param tenant whose data the key reads; set only for the tenant role
 */
public record ApiKey(String key, Role role, @Nullable String tenant) {
  static final String HASH_PREFIX = "sha256:";

  /** What a key may do. */
  public enum Role {
    ADMIN,
    /** Only posts events. */
    INGEST,
    /** Only reads, and only its own tenant. */
    TENANT,
    /** Only reads, across tenants. */
    VIEWER
  }

  /** How a token stands in a configuration that must not hold it. */
  public static String hashOf(String token) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
      return HASH_PREFIX + HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256.", e);
    }
  }

  static boolean isHash(String key) {
    return key.toLowerCase(Locale.ROOT).startsWith(HASH_PREFIX);
  }

  /** The same whichever way the key was given. */
  public String hash() {
    return hashed(key);
  }

  static String hashed(String key) {
    return isHash(key) ? key.toLowerCase(Locale.ROOT) : hashOf(key);
  }

  @Override
  public String toString() {
    return "ApiKey[role=" + role + ", tenant=" + tenant + "]";
  }
}
