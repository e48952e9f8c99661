package dev.tachline.gateway.read.imported;

import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How an imported request ended. An error's text can quote a prompt, so none of it is kept. */
public record Verdict(Status status, @Nullable Integer httpStatus, @Nullable String errorType) {
  public static final Verdict OK = new Verdict(Status.OK, null, null);
  public static final Verdict CANCELLED = new Verdict(Status.CANCELLED, null, null);

  private static final Pattern HTTP_ERROR = Pattern.compile("([45]\\d\\d)(?:\\.0)?");
  private static final Pattern EXCEPTION =
      Pattern.compile("(?:\\w{1,60}\\.){0,8}([A-Z]\\w{0,60}(?:Error|Exception|Timeout))(?:[:(]|$)");

  /**
   * A failure, by its HTTP code if it has one, or else by the exception that its text opens with.
   */
  public static Verdict failure(@Nullable String code, @Nullable String text) {
    Matcher http = HTTP_ERROR.matcher(code == null ? "" : code);
    if (http.matches()) {
      int number = Integer.parseInt(http.group(1));
      return new Verdict(statusOf(number), number, "http_" + number);
    }
    Matcher exception = EXCEPTION.matcher(text == null ? "" : text);
    return new Verdict(Status.ERROR, null, exception.lookingAt() ? exception.group(1) : "other");
  }

  /** The status of a request that was answered with a 4xx or 5xx code. */
  public static Status statusOf(int code) {
    return switch (code) {
      case 429 -> Status.THROTTLED;
      case 499 -> Status.CANCELLED;
      default -> code < 500 && code != 408 ? Status.INVALID : Status.ERROR;
    };
  }

  public Outcome outcome(StatedTokens tokens, @Nullable Integer answerIndex) {
    return new Outcome(status, httpStatus, errorType, tokens, answerIndex, false, true, Map.of());
  }
}
