package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Bearer tokens from OAuth 2.0's client credentials grant (RFC 6749, section 4.4). */
final class AccessTokens {
  private static final long DEFAULT_LIFE_SECONDS = 300;

  /** Only these are repeated from an answer, since a server may echo the credentials. */
  private static final Set<String> STANDARD_ERRORS =
      Set.of(
          "invalid_request",
          "invalid_client",
          "invalid_grant",
          "unauthorized_client",
          "unsupported_grant_type",
          "invalid_scope");

  private final Exchanges exchanges;
  private final LongSupplier clockNanos;
  private final HttpRequest request;
  private final String who;
  private final long bufferNanos;
  private @Nullable Token token;

  private record Token(String text, long askedNanos, long lifeNanos) {}

  AccessTokens(ClientSettings settings, Exchanges exchanges, LongSupplier clockNanos) {
    this.exchanges = exchanges;
    this.clockNanos = clockNanos;
    URI endpoint = URI.create(required(settings, "bearer.auth.issuer.endpoint.url"));
    String client =
        required(settings, "bearer.auth.client.id")
            + ":"
            + required(settings, "bearer.auth.client.secret");
    String scope = settings.text("bearer.auth.scope");
    String form =
        "grant_type=client_credentials"
            + (scope == null ? "" : "&scope=" + URLEncoder.encode(scope.strip(), UTF_8));
    request =
        HttpRequest.newBuilder(endpoint)
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(client.getBytes(UTF_8)))
            .header("Accept", "application/json")
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form))
            .build();
    who = "The token server at " + endpoint.getRawAuthority();
    bufferNanos = SECONDS.toNanos(settings.number("bearer.auth.cache.expiry.buffer.seconds", 300));
  }

  /** Renews the token before it expires, and keeps to the old one while that fails. */
  synchronized String current() throws IOException, InterruptedException {
    Token old = token;
    long leftNanos =
        old == null ? 0 : old.lifeNanos() - (clockNanos.getAsLong() - old.askedNanos());
    if (old != null && leftNanos > Math.min(bufferNanos, old.lifeNanos() / 2)) {
      return old.text();
    }
    try {
      token = fetch();
      return token.text();
    } catch (IOException | RegistryUnavailableException e) {
      if (old == null || leftNanos <= 0) {
        throw e;
      }
      return old.text();
    }
  }

  /** The registry refused the token, which may have been revoked before its time. */
  synchronized void forget() {
    token = null;
  }

  private Token fetch() throws IOException, InterruptedException {
    long askedNanos = clockNanos.getAsLong();
    Exchanges.Answer answer = exchanges.send(who, request);
    String said = who + " answered " + answer.status();
    if (RegistryCalls.RETRIED.contains(answer.status())) {
      throw new IOException(said + ".");
    }
    String text = answer.body().path("access_token").asText("");
    if (answer.status() != 200 || !text.matches("[!-~]+")) {
      String error = answer.body().path("error").asText("");
      throw new RegistryUnavailableException(
          said
              + (STANDARD_ERRORS.contains(error) ? " (" + error + ")" : " with no token")
              + ". Check bearer.auth.issuer.endpoint.url, .client.id, .client.secret and .scope.");
    }
    long seconds = Math.max(0, answer.body().path("expires_in").asLong(DEFAULT_LIFE_SECONDS));
    return new Token(text, askedNanos, SECONDS.toNanos(seconds));
  }

  private static String required(ClientSettings settings, String name) {
    return requireNonNull(settings.text(name), name).strip();
  }
}
