package dev.tachline.gateway.proxy;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The server behind the proxy.
 *
 * @param basePath goes before every path; empty, or with a slash at its start only
 */
public record Upstream(boolean tls, String host, int port, String basePath) {

  /**
   * Reads a URL.
   *
   * @throws IllegalArgumentException with the rest of a sentence about the URL, which it never
   *     repeats, since it may hold a key
   */
  public static Upstream parse(String url) {
    URI uri;
    try {
      uri = new URI(url.strip());
    } catch (URISyntaxException e) {
      throw notAUrl();
    }
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    String authority = uri.getRawAuthority();
    if (authority == null || !(scheme.equals("http") || scheme.equals("https"))) {
      throw notAUrl();
    }
    if (authority.contains("@") || uri.getRawQuery() != null || uri.getRawFragment() != null) {
      throw new IllegalArgumentException(
          "has a user name or a query. Leave it out: each caller's own is passed on.");
    }
    boolean tls = scheme.equals("https");
    // URI gives no host for a name with an underscore, as containers often have.
    int colon = authority.lastIndexOf(':');
    boolean hasPort = colon > authority.lastIndexOf(']');
    String host = (hasPort ? authority.substring(0, colon) : authority).replaceAll("[\\[\\]]", "");
    String port = hasPort ? authority.substring(colon + 1) : tls ? "443" : "80";
    if (host.isEmpty() || !port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535) {
      throw notAUrl();
    }
    return new Upstream(tls, host, Integer.parseInt(port), uri.getRawPath().replaceAll("/+$", ""));
  }

  /** Whether the host means this machine. Servers print their address as 0.0.0.0, and it works. */
  public boolean isLocal() {
    return host.matches("(?i)localhost|127\\.[0-9.]+|0\\.0\\.0\\.0|::1?");
  }

  /** As in a {@code Host} header. */
  public String authority() {
    String name = host.contains(":") ? "[" + host + "]" : host;
    return port == (tls ? 443 : 80) ? name : name + ":" + port;
  }

  /** SDKs' base URLs end in /v1, so that may well be in both the URL and the caller's path. */
  String pathFor(String callerPath) {
    String path = callerPath.startsWith("/") ? callerPath : "/" + callerPath;
    boolean repeats = basePath.endsWith("/v1") && path.startsWith("/v1/");
    return basePath + (repeats ? path.substring("/v1".length()) : path);
  }

  String targetFor(String callerPath, @Nullable String query) {
    return pathFor(callerPath) + (query == null ? "" : "?" + query);
  }

  @Override
  public String toString() {
    return (tls ? "https://" : "http://") + authority() + basePath;
  }

  private static IllegalArgumentException notAUrl() {
    return new IllegalArgumentException(
        "is not an http or https URL. Write one such as http://127.0.0.1:8000.");
  }
}
