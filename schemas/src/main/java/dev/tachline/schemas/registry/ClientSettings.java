package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The registry client's settings, under Confluent's names. No message repeats a secret. */
public final class ClientSettings {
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

  private static final Map<String, Integer> LEAST =
      Map.of(
          "max.retries",
          0,
          "retries.wait.ms",
          0,
          "retries.max.wait.ms",
          0,
          "http.connect.timeout.ms",
          1,
          "http.read.timeout.ms",
          1);

  private final Map<String, String> values = new TreeMap<>();

  ClientSettings(Map<String, String> settings) {
    Map<String, String> faults =
        faults(settings.keySet(), settings, (name, known) -> Optional.empty());
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(
          faults.entrySet().stream()
              .map(fault -> fault.getKey() + " " + fault.getValue())
              .collect(Collectors.joining(" ")));
    }
    settings.forEach((given, value) -> values.put(bare(given), value));
  }

  /**
   * For each faulty name, the rest of a sentence that starts with it. Opens no file.
   *
   * @param values may lack a name, whose value is then not judged
   * @param nearest picks the known name that an unknown one was meant to be
   */
  public static Map<String, String> faults(
      Set<String> names,
      Map<String, String> values,
      BiFunction<String, List<String>, Optional<String>> nearest) {
    Set<String> present = names.stream().map(ClientSettings::bare).collect(Collectors.toSet());
    Map<String, String> faults = new TreeMap<>();
    for (String given : names) {
      String name = bare(given);
      if (KNOWN.contains(name) || name.startsWith(HEADER)) {
        Optional.ofNullable(values.get(given))
            .map(value -> fault(name, value, present))
            .ifPresent(fault -> faults.put(given, fault));
      } else {
        String advice =
            nearest
                .apply(name, KNOWN)
                .map(known -> "Did you mean " + known + "?")
                .orElse("Use " + String.join(", ", KNOWN) + " or " + HEADER + "NAME.");
        faults.put(given, "is not a schema registry setting. " + advice);
      }
    }
    return faults;
  }

  @Nullable String text(String name) {
    return values.get(name);
  }

  int number(String name, int fallback) {
    String value = values.get(name);
    return value == null ? fallback : Integer.parseInt(value);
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
            case "bearer.auth.token" -> headers.put("Authorization", "Bearer " + value.strip());
            case "bearer.auth.logical.cluster" -> headers.put("target-sr-cluster", value.strip());
            case "bearer.auth.identity.pool.id" ->
                headers.put("Confluent-Identity-Pool-Id", value.strip());
            default -> {
              if (name.startsWith(HEADER)) {
                headers.put(name.substring(HEADER.length()), value.strip());
              }
            }
          }
        });
    return headers;
  }

  /** Confluent's serializers take each name with or without the prefix. */
  private static String bare(String given) {
    return given.startsWith(PREFIX) ? given.substring(PREFIX.length()) : given;
  }

  private static @Nullable String fault(String name, String value, Set<String> present) {
    Integer least = LEAST.get(name);
    if (least != null) {
      return value.matches("[0-9]{1,9}") && Integer.parseInt(value) >= least
          ? null
          : "is not a whole number of at least " + least + ".";
    }
    if (name.equals("basic.auth.credentials.source")) {
      return switch (value) {
        case "URL" -> null;
        case "USER_INFO" -> needs(value, "basic.auth.user.info", present);
        default -> "is not supported. Use URL or USER_INFO.";
      };
    }
    if (name.equals("bearer.auth.credentials.source")) {
      return value.equals("STATIC_TOKEN")
          ? needs(value, "bearer.auth.token", present)
          : "is not supported. Use STATIC_TOKEN.";
    }
    if (name.equals("bearer.auth.token") && present.contains("basic.auth.user.info")) {
      return "cannot be used with basic.auth.user.info. Keep one.";
    }
    if (name.startsWith(HEADER) && !canSend(name.substring(HEADER.length()))) {
      return "names a header that cannot be set.";
    }
    // The HTTP client's own complaint about a header would quote the secret.
    boolean isHeader = name.startsWith(HEADER) || name.startsWith("bearer.");
    return isHeader && !value.strip().chars().allMatch(c -> c >= ' ' && c <= '~')
        ? "holds a character that an HTTP header cannot."
        : null;
  }

  private static @Nullable String needs(String value, String needed, Set<String> present) {
    return present.contains(needed) ? null : "is " + value + ", but " + needed + " is not set.";
  }

  private static boolean canSend(String header) {
    try {
      HttpRequest.newBuilder().header(header, "");
      return true;
    } catch (IllegalArgumentException restricted) {
      return false;
    }
  }
}
