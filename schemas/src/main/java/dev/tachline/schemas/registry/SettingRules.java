package dev.tachline.schemas.registry;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each setting of the registry client may hold. No message repeats a value. */
final class SettingRules {
  static final String HEADER = "request.header.";
  static final String SOURCE = "bearer.auth.credentials.source";
  static final String UNREADABLE = "unreadable.schema.ids";

  private static final String ENDPOINT = "bearer.auth.issuer.endpoint.url";
  private static final List<String> OAUTH =
      List.of(ENDPOINT, "bearer.auth.client.id", "bearer.auth.client.secret");

  static final List<String> KNOWN =
      List.of(
          "basic.auth.credentials.source",
          "basic.auth.user.info",
          SOURCE,
          "bearer.auth.token",
          ENDPOINT,
          "bearer.auth.client.id",
          "bearer.auth.client.secret",
          "bearer.auth.scope",
          "bearer.auth.cache.expiry.buffer.seconds",
          "bearer.auth.logical.cluster",
          "bearer.auth.identity.pool.id",
          "ssl.truststore.location",
          "ssl.truststore.password",
          "ssl.truststore.type",
          "ssl.keystore.location",
          "ssl.keystore.password",
          "ssl.keystore.type",
          "ssl.key.password",
          "proxy.host",
          "proxy.port",
          "max.retries",
          "retries.wait.ms",
          "retries.max.wait.ms",
          "http.connect.timeout.ms",
          "http.read.timeout.ms",
          UNREADABLE);

  private static final String ID =
      "\\s*([0-9]{1,10}|\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8})\\s*";

  private SettingRules() {}

  /**
   * The rest of a sentence that starts with the name, or null if the value is good.
   *
   * @param present the names of all the settings given
   * @param values those of their values that are known
   */
  static @Nullable String fault(
      String name, String value, Set<String> present, Map<String, String> values) {
    return switch (name) {
      case "max.retries",
          "retries.wait.ms",
          "retries.max.wait.ms",
          "bearer.auth.cache.expiry.buffer.seconds" ->
          number(value, 0);
      case "http.connect.timeout.ms", "http.read.timeout.ms" -> number(value, 1);
      case "proxy.host" ->
          value.strip().matches("[\\w.-]+|\\[?[\\p{XDigit}:]*:[\\p{XDigit}]*:[\\p{XDigit}:]*]?")
              ? needs("set", List.of("proxy.port"), present)
              : "is not a host name. Leave out the scheme and the port.";
      case "proxy.port" ->
          number(value, 1) == null && Integer.parseInt(value) <= 65_535
              ? needs("set", List.of("proxy.host"), present)
              : "is not a port from 1 to 65535.";
      case "basic.auth.credentials.source" -> basicSource(value, present);
      case SOURCE -> bearerSource(value, present);
      case ENDPOINT -> endpoint(value, present, values);
      case "bearer.auth.client.id", "bearer.auth.client.secret", "bearer.auth.scope" ->
          present.contains(SOURCE) ? null : needs("set", List.of(ENDPOINT), present);
      case "bearer.auth.token" ->
          present.contains("basic.auth.user.info")
              ? "cannot be used with basic.auth.user.info. Keep one."
              : header(value);
      case "bearer.auth.logical.cluster", "bearer.auth.identity.pool.id" -> header(value);
      case UNREADABLE ->
          value.matches(ID + "(," + ID + ")*")
              ? null
              : "is not a list of schema ids or GUIDs, with commas between them.";
      default -> name.startsWith(HEADER) ? ownHeader(name.substring(HEADER.length()), value) : null;
    };
  }

  private static @Nullable String number(String value, int least) {
    return value.matches("[0-9]{1,9}") && Integer.parseInt(value) >= least
        ? null
        : "is not a whole number of at least " + least + ".";
  }

  private static @Nullable String basicSource(String value, Set<String> present) {
    return switch (value) {
      case "URL" -> null;
      case "USER_INFO" -> needs(value, List.of("basic.auth.user.info"), present);
      default -> "is not supported. Use URL or USER_INFO.";
    };
  }

  private static @Nullable String bearerSource(String value, Set<String> present) {
    return switch (value) {
      case "STATIC_TOKEN" -> needs(value, List.of("bearer.auth.token"), present);
      case "OAUTHBEARER" ->
          present.contains("basic.auth.user.info") || present.contains("bearer.auth.token")
              ? "is OAUTHBEARER, beside basic.auth.user.info or bearer.auth.token. Keep one."
              : needs(value, OAUTH, present);
      default -> "is not supported. Use STATIC_TOKEN or OAUTHBEARER.";
    };
  }

  private static @Nullable String endpoint(
      String value, Set<String> present, Map<String, String> values) {
    if (!present.contains(SOURCE) || "STATIC_TOKEN".equals(values.get(SOURCE))) {
      return "has no effect unless " + SOURCE + " is OAUTHBEARER.";
    }
    String advice = "must look like https://HOST/PATH, with no user name.";
    try {
      URI uri = new URI(value.strip());
      boolean web = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
      return web && uri.getHost() != null && uri.getUserInfo() == null ? null : advice;
    } catch (URISyntaxException e) {
      return advice;
    }
  }

  private static @Nullable String ownHeader(String name, String value) {
    try {
      HttpRequest.newBuilder().header(name, "");
      return header(value);
    } catch (IllegalArgumentException restricted) {
      return "names a header that cannot be set.";
    }
  }

  /** The HTTP client's own complaint about a header would quote the secret. */
  private static @Nullable String header(String value) {
    return value.strip().chars().allMatch(c -> c >= ' ' && c <= '~')
        ? null
        : "holds a character that an HTTP header cannot.";
  }

  private static @Nullable String needs(String state, List<String> needed, Set<String> present) {
    List<String> missing = needed.stream().filter(name -> !present.contains(name)).toList();
    if (missing.isEmpty()) {
      return null;
    }
    String verb = missing.size() == 1 ? " is" : " are";
    return "is " + state + ", but " + String.join(" and ", missing) + verb + " not set.";
  }
}
