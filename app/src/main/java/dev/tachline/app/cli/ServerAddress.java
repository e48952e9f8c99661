package dev.tachline.app.cli;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** A checked {@code --url} with its key. It prints as the URL, without a last slash. */
public final class ServerAddress {
  private final String base;
  private final @Nullable String key;

  public ServerAddress(String url, @Nullable String key) {
    if (!isPlainHttp(url)) {
      // The URL is not quoted back, since it may hold a password.
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          "--url must look like http://127.0.0.1:7420, with no user name or query.");
    }
    this.base = url.replaceFirst("/+$", "");
    this.key = key == null || key.isBlank() ? null : key.strip();
    if (this.key != null && !this.key.matches("[ -~]+")) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE, "The key holds a character that an HTTP header cannot.");
    }
  }

  /** Begins a request for a path with its query. */
  public HttpRequest.Builder request(String target) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + target));
    return key == null ? request : request.header("Authorization", "Bearer " + key);
  }

  public CommandFailure nothingListens(Exception cause) {
    return new CommandFailure(
        CommandFailure.FAILED,
        "Nothing is listening at " + base + ". Start it with tachline serve, or check --url.",
        cause);
  }

  @Override
  public String toString() {
    return base;
  }

  private static boolean isPlainHttp(String url) {
    try {
      URI uri = new URI(url);
      return url.matches("(?i)https?://[^?#]*")
          && uri.getHost() != null
          && uri.getUserInfo() == null
          && uri.getPort() <= 65_535;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
