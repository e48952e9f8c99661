package dev.tachline.sinks.sql;

import static java.util.Objects.requireNonNullElse;

import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A URL such as {@code jdbc:postgresql://db:5432/tachline?user=tachline}.
 *
 * @param location the hosts and the database, with no credentials
 */
record PostgresUrl(String location, PGSimpleDataSource source) {
  private static final String PREFIX = "jdbc:postgresql://";
  private static final String HOST = "(?:[\\w.-]+|\\[[\\w:.%]+])(?::(\\d{1,5}))?";
  private static final Pattern FORM =
      Pattern.compile(
          "(?<location>%s(?:,%1$s)*/[^/?&=;@:\\s]+)(?:\\?(?<options>.*))?".formatted(HOST));
  private static final Pattern PORT = Pattern.compile(":(\\d+)[,/]");
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  /** A name in here would come back in the server's own messages. */
  private static final Pattern PASSWORD_IN_OTHER_OPTION = Pattern.compile("(?i)[?;,\\s]password=");

  private static final int MAX_PORT = 65_535;

  /** A server that went away without a word must not hold up a thread for good. */
  private static final int SOCKET_TIMEOUT_SECONDS = 300;

  /** The driver logs a URL that it cannot read, password and all, so it never gets one. */
  static PostgresUrl parse(String url, @Nullable String defaultPassword) {
    Matcher parts = FORM.matcher(url.startsWith(PREFIX) ? url.substring(PREFIX.length()) : "");
    if (!parts.matches()
        || !PORT.matcher(parts.group("location"))
            .results()
            .mapToInt(port -> Integer.parseInt(port.group(1)))
            .allMatch(port -> port > 0 && port <= MAX_PORT)
        || STRAY_PERCENT.matcher(url).find()
        || PASSWORD_IN_OTHER_OPTION
            .matcher(requireNonNullElse(parts.group("options"), ""))
            .find()) {
      throw malformed();
    }
    Properties given = Driver.parseURL(url, null);
    if (given == null) {
      throw malformed();
    }
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    if (!PGProperty.PASSWORD.isPresent(given) && defaultPassword != null) {
      source.setPassword(defaultPassword);
    }
    if (!PGProperty.SOCKET_TIMEOUT.isPresent(given)) {
      source.setSocketTimeout(SOCKET_TIMEOUT_SECONDS);
    }
    if (!PGProperty.APPLICATION_NAME.isPresent(given)) {
      source.setApplicationName("tachline");
    }
    source.setTcpKeepAlive(true);
    return new PostgresUrl("postgresql://" + parts.group("location"), source);
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "A PostgreSQL URL must read jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET, with special characters percent-encoded.");
  }
}
