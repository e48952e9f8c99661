package dev.tachline.gateway.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who owns each API key. It holds digests, so neither a log nor a look-up's time shows a key. */
public final class KeyMap {
  private static final List<String> KEY_HEADERS = List.of("X-Api-Key", "Api-Key", "X-Goog-Api-Key");

  private volatile Map<String, Owner> byDigest = Map.of();

  /** Who is billed for a key's requests. */
  public record Owner(String tenant, @Nullable String useCase) {}

  private KeyMap() {}

  public static KeyMap of(Map<String, Owner> byKey) {
    KeyMap map = new KeyMap();
    map.replace(byKey);
    return map;
  }

  /** Holds for the requests that arrive from now on. */
  public void replace(Map<String, Owner> byKey) {
    Map<String, Owner> next = new HashMap<>();
    byKey.forEach((key, owner) -> next.put(digest(key), owner));
    byDigest = next;
  }

  boolean isEmpty() {
    return byDigest.isEmpty();
  }

  /** Looks wherever the vendors' SDKs put a key. */
  Optional<Owner> ownerOf(MultiMap headers, @Nullable String query) {
    if (isEmpty()) {
      return Optional.empty();
    }
    List<String> keys = new ArrayList<>();
    for (String credentials : headers.getAll("Authorization")) {
      keys.add(credentials.replaceFirst("(?i)^\\s*bearer\\s", ""));
    }
    KEY_HEADERS.forEach(name -> keys.addAll(headers.getAll(name)));
    keys.addAll(keysIn(query));
    return keys.stream()
        .map(key -> byDigest.get(digest(key.strip())))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static List<String> keysIn(@Nullable String query) {
    try {
      return query == null
          ? List.of()
          : new QueryStringDecoder(query, false).parameters().getOrDefault("key", List.of());
    } catch (IllegalArgumentException badEscape) {
      return List.of();
    }
  }

  private static String digest(String key) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256.", e);
    }
  }
}
