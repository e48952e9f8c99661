package dev.tachline.schemas.registry;

import static dev.tachline.schemas.registry.SettingRules.HEADER;
import static dev.tachline.schemas.registry.SettingRules.KNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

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
    Map<String, String> byBareName = new TreeMap<>();
    values.forEach((given, value) -> byBareName.put(bare(given), value));
    Map<String, String> faults = new TreeMap<>();
    for (String given : names) {
      String name = bare(given);
      if (KNOWN.contains(name) || name.startsWith(HEADER)) {
        Optional.ofNullable(values.get(given))
            .map(value -> SettingRules.fault(name, value, present, byBareName))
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
}
