package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The registry client's settings, under Confluent's names. No message repeats a secret. */
final class ClientSettings {
  private static final String PREFIX = "schema.registry.";
  private static final String HEADER = "request.header.";
  private static final List<String> KNOWN =
      List.of(
          "basic.auth.credentials.source",
          "basic.auth.user.info",
          "bearer.auth.credentials.source",
          "bearer.auth.token",
          "bearer.auth.logical.cluster",
          "bearer.auth.identity.pool.id",
          "ssl.truststore.location",
          "ssl.truststore.password",
          "ssl.truststore.type",
          "ssl.keystore.location",
          "ssl.keystore.password",
          "ssl.keystore.type",
          "ssl.key.password",
          "max.retries",
          "retries.wait.ms",
          "retries.max.wait.ms",
          "http.connect.timeout.ms",
          "http.read.timeout.ms");

  private final Map<String, String> values = new TreeMap<>();

  ClientSettings(Map<String, String> settings) {
    settings.forEach(
        (given, value) -> {
          // Confluent's serializers take each name with or without this prefix.
          String name = given.startsWith(PREFIX) ? given.substring(PREFIX.length()) : given;
          if (!KNOWN.contains(name) && !name.startsWith(HEADER)) {
            throw new IllegalArgumentException(
                given
                    + " is not a schema registry setting. The settings are "
                    + String.join(", ", KNOWN)
                    + " and "
                    + HEADER
                    + "NAME.");
          }
          values.put(name, value);
        });
    requireOneOf("basic.auth.credentials.source", "URL", "USER_INFO");
    requireOneOf("bearer.auth.credentials.source", "STATIC_TOKEN");
    requireWhen("basic.auth.credentials.source", "USER_INFO", "basic.auth.user.info");
    requireWhen("bearer.auth.credentials.source", "STATIC_TOKEN", "bearer.auth.token");
    if (values.containsKey("basic.auth.user.info") && values.containsKey("bearer.auth.token")) {
      throw new IllegalArgumentException(
          "Set basic.auth.user.info or bearer.auth.token for the schema registry, not both.");
    }
  }

  @Nullable String text(String name) {
    return values.get(name);
  }

  int number(String name, int least, int fallback) {
    String value = values.get(name);
    if (value == null) {
      return fallback;
    }
    if (!value.matches("[0-9]{1,9}") || Integer.parseInt(value) < least) {
      throw new IllegalArgumentException(
          name + " (" + value + ") is not a whole number of at least " + least + ".");
    }
    return Integer.parseInt(value);
  }

  /** The headers of every call to a server whose URL holds {@code userInfo}. */
  Map<String, String> headers(@Nullable String userInfo) {
    Map<String, String> headers = new TreeMap<>();
    String basic = values.getOrDefault("basic.auth.user.info", userInfo);
    if (basic != null) {
      headers.put(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(basic.getBytes(UTF_8)));
    }
    values.forEach(
        (name, value) -> {
          switch (name) {
            case "bearer.auth.token" -> headers.put("Authorization", "Bearer " + fit(name, value));
            case "bearer.auth.logical.cluster" ->
                headers.put("target-sr-cluster", fit(name, value));
            case "bearer.auth.identity.pool.id" ->
                headers.put("Confluent-Identity-Pool-Id", fit(name, value));
            default -> {
              if (name.startsWith(HEADER)) {
                headers.put(name.substring(HEADER.length()), fit(name, value));
              }
            }
          }
        });
    return headers;
  }

  /** The HTTP client's own complaint about a header would quote the secret. */
  private static String fit(String name, String value) {
    String stripped = value.strip();
    if (!stripped.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new IllegalArgumentException(name + " holds a character that an HTTP header cannot.");
    }
    return stripped;
  }

  private void requireOneOf(String name, String... allowed) {
    String value = values.get(name);
    if (value != null && !List.of(allowed).contains(value)) {
      throw new IllegalArgumentException(
          name + " (" + value + ") is not supported. Use " + String.join(" or ", allowed) + ".");
    }
  }

  private void requireWhen(String name, String value, String needed) {
    if (value.equals(values.get(name)) && !values.containsKey(needed)) {
      throw new IllegalArgumentException(
          name + " is " + value + ", but " + needed + " is not set.");
    }
  }
}
