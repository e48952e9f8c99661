package dev.tachline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.access.TrustOption;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Calls a running server's API for a command. Whatever goes wrong is a {@link CommandFailure}: bad
 * usage for status 400, and a failure otherwise.
 */
public final class ServerClient {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(30);
  private static final int MAX_ERROR_BYTES = 65_536;

  private final HttpClient client;
  private final ServerAddress base;

  public ServerClient(String url, @Nullable String key, TrustOption trust) {
    this.client = trust.client();
    this.base = new ServerAddress(url, key);
  }

  /** A path with its query. Parameters whose value is null are left out. */
  public static String target(String path, Map<String, ? extends @Nullable Object> query) {
    StringJoiner joined = new StringJoiner("&", "?", "").setEmptyValue("");
    for (Map.Entry<String, ? extends @Nullable Object> parameter : query.entrySet()) {
      Object value = parameter.getValue();
      if (value != null) {
        joined.add(escape(parameter.getKey()) + "=" + escape(value.toString()));
      }
    }
    return path + joined;
  }

  /** Any text, fit to stand in a path or a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public JsonNode get(String target) {
    return json(open(target));
  }

  public JsonNode post(String target, JsonNode body) {
    return json(
        send(
            to(target)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()))));
  }

  /** The body of a GET, as it arrives. The caller closes it. */
  public InputStream open(String target) {
    return send(to(target));
  }

  private HttpRequest.Builder to(String target) {
    return base.request(target).timeout(ANSWER_TIMEOUT);
  }

  private InputStream send(HttpRequest.Builder request) {
    try {
      HttpResponse<InputStream> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      if (response.statusCode() / 100 != 2) {
        throw refusal(response.statusCode(), errorIn(response.body()));
      }
      return response.body();
    } catch (ConnectException | HttpConnectTimeoutException e) {
      throw base.nothingListens(e);
    } catch (IOException e) {
      throw failure(
          base + " gave no answer (" + e.getMessage() + "). Check --url." + TrustOption.advice(e),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("Interrupted.", e);
    }
  }

  private JsonNode json(InputStream body) {
    try (body) {
      return JSON.readTree(body);
    } catch (IOException e) {
      throw failure(base + " gave no whole JSON answer. Check that --url is a Tachline.", e);
    }
  }

  private CommandFailure refusal(int status, @Nullable String error) {
    if (status == 401 || status == 403) {
      return failure(
          base
              + " answered "
              + status
              + ". "
              + (status == 403 && error != null ? error + " " : "")
              + "Pass a key that may do this with --key, or set TACHLINE_KEY.",
          null);
    }
    if (error == null) {
      return failure(base + " answered " + status + ". Check that --url is a Tachline.", null);
    }
    return new CommandFailure(
        status == 400 ? CommandFailure.BAD_USAGE : CommandFailure.FAILED, error);
  }

  private static @Nullable String errorIn(InputStream body) {
    try (body) {
      return JSON.readTree(body.readNBytes(MAX_ERROR_BYTES)).path("error").textValue();
    } catch (IOException e) {
      return null;
    }
  }

  private static CommandFailure failure(String message, @Nullable Exception cause) {
    return new CommandFailure(CommandFailure.FAILED, message, cause);
  }
}
