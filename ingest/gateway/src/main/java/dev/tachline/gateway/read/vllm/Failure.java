package dev.tachline.gateway.read.vllm;

import static java.util.Map.entry;

import dev.tachline.core.event.Status;
import dev.tachline.gateway.read.imported.Verdict;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The kind of a request's failure. The tool saves an HTTP reason phrase or a Python traceback. A
 * traceback can quote a prompt, so only the name of its exception is kept.
 */
record Failure(Status status, @Nullable Integer httpStatus, String errorType) {
  /** A failure that the file counts but does not describe. */
  static final Failure UNSTATED = new Failure(Status.ERROR, null, "unstated");

  private static final Pattern EXCEPTION =
      Pattern.compile(
          "^(?:\\w{1,60}\\.){0,8}([A-Z]\\w{0,60}(?:Error|Exception|Timeout))(?::|$)",
          Pattern.MULTILINE);

  private static final Map<String, Integer> REASON_PHRASES =
      Map.ofEntries(
          entry("bad request", 400),
          entry("unauthorized", 401),
          entry("payment required", 402),
          entry("forbidden", 403),
          entry("not found", 404),
          entry("method not allowed", 405),
          entry("not allowed", 405),
          entry("not acceptable", 406),
          entry("proxy authentication required", 407),
          entry("request timeout", 408),
          entry("request time-out", 408),
          entry("conflict", 409),
          entry("gone", 410),
          entry("length required", 411),
          entry("precondition failed", 412),
          entry("request entity too large", 413),
          entry("payload too large", 413),
          entry("content too large", 413),
          entry("request-uri too long", 414),
          entry("request-uri too large", 414),
          entry("request uri too long", 414),
          entry("uri too long", 414),
          entry("unsupported media type", 415),
          entry("requested range not satisfiable", 416),
          entry("range not satisfiable", 416),
          entry("expectation failed", 417),
          entry("i'm a teapot", 418),
          entry("misdirected request", 421),
          entry("unprocessable entity", 422),
          entry("unprocessable content", 422),
          entry("locked", 423),
          entry("failed dependency", 424),
          entry("too early", 425),
          entry("upgrade required", 426),
          entry("precondition required", 428),
          entry("too many requests", 429),
          entry("request header fields too large", 431),
          entry("unavailable for legal reasons", 451),
          entry("internal server error", 500),
          entry("not implemented", 501),
          entry("bad gateway", 502),
          entry("service unavailable", 503),
          entry("service temporarily unavailable", 503),
          entry("gateway timeout", 504),
          entry("gateway time-out", 504));

  static Failure of(String error) {
    Integer code = REASON_PHRASES.get(error.strip().toLowerCase(Locale.ROOT));
    if (code != null) {
      return new Failure(Verdict.statusOf(code), code, "http_" + code);
    }
    String name = error.startsWith("Never received a valid chunk") ? "no_chunk" : "other";
    // In a chain of exceptions, the last is the one that the client caught.
    for (Matcher found = EXCEPTION.matcher(error); found.find(); ) {
      name = found.group(1);
    }
    return new Failure(Status.ERROR, null, name);
  }
}
