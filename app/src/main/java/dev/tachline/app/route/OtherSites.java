package dev.tachline.app.route;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the other pages in a user's browser away from a server that has no keys. Such a page can
 * post across origins, or point its own host name at this machine and then read as well.
 */
final class OtherSites {
  /** What no site's DNS can point elsewhere. */
  private static final Pattern FIXED =
      Pattern.compile("(.+\\.)?localhost|\\d+(\\.\\d+){3}|\\[[\\p{XDigit}:.]+]");

  /** What containers and clusters call each other, and nobody can register. */
  private static final Pattern PRIVATE = Pattern.compile("[\\w-]+|.+\\.(internal|local|svc)");

  private final Guard guard;

  OtherSites(Guard guard) {
    this.guard = guard;
  }

  /** Throws a {@link Refusal} if another site could be behind the request. */
  void refuse(HttpServerRequest request) {
    // Only a program, and never a browser, leaves it out.
    String host = request.getHeader("Host");
    if (host != null && !isOurs(nameIn(host))) {
      throw new Refusal(
          403,
          "A server without keys does not answer to this host name. Use its IP address, start it with --allow-host NAME, or set auth.keys.");
    }
    String origin = request.getHeader("Origin");
    if (origin == null ? isEmbedded(request) : !isOwnPage(origin, host)) {
      throw new Refusal(403, "A server without keys does not answer other web sites.");
    }
  }

  private boolean isOurs(String name) {
    return FIXED.matcher(name).matches()
        || guard.hostNames().contains(name)
        || (guard.onNetwork() && PRIVATE.matcher(name).matches());
  }

  /** A reverse proxy may have replaced the host, and then the user has named the original. */
  private boolean isOwnPage(String origin, @Nullable String host) {
    String authority = origin.replaceFirst("^https?://", "");
    return !authority.equals(origin)
        && (authority.equalsIgnoreCase(host)
            || (guard.hostNames().contains(nameIn(authority))
                && (host == null || !nameIn(host).equals(nameIn(authority)))));
  }

  /** A script or an image comes with no Origin. So does a link that is followed, which is fine. */
  private static boolean isEmbedded(HttpServerRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    boolean followsLink =
        request.method().equals(HttpMethod.GET)
            && "document".equals(request.getHeader("Sec-Fetch-Dest"));
    return ("cross-site".equals(site) || "same-site".equals(site)) && !followsLink;
  }

  private static String nameIn(String authority) {
    return authority.toLowerCase(Locale.ROOT).replaceFirst("\\.?(:\\d*)?$", "");
  }
}
