package dev.tachline.gateway.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tachline.gateway.dialect.RequestBody;
import dev.tachline.gateway.dialect.UsageAsk;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how much usage the upstream lets the proxy ask for. No server announces that, so the
 * proxy asks, asks for less when refused, and remembers. It does so by model, since a gateway may
 * have a different server behind each.
 */
final class UsageAsking {
  private static final long MEMORY_NANOS = Duration.ofHours(1).toNanos();
  private static final int MAX_MODELS = 1000;
  private static final int MAX_MODEL_LENGTH = 256;
  private static final Pattern NAMES_OPTION =
      Pattern.compile("(?i)stream_?options|include_?usage|continuous_?usage");
  private static final Pattern NAMES_PROMPT = Pattern.compile("(?i)prompt|context|too long|tokens");

  /**
   * It gives its counts unasked, in {@code timings}. Asking would move those to the usage chunk,
   * and so keep them from the caller.
   */
  private static final String COUNTS_UNASKED = "llama.cpp";

  private final UsageMode mode;
  private final Map<String, Known> byModel = new ConcurrentHashMap<>();

  private record Known(UsageAsk most, boolean countsUnasked, long sinceNanos) {}

  UsageAsking(UsageMode mode) {
    this.mode = mode;
  }

  /** The most to ask for at first. */
  UsageAsk most(RequestBody body) {
    UsageAsk wanted =
        switch (mode) {
          case AUTO -> body.asksForUsage() ? UsageAsk.NOTHING : UsageAsk.RUNNING;
          case RUNNING -> UsageAsk.RUNNING;
          case FINAL -> UsageAsk.FINAL;
          case OFF -> UsageAsk.NOTHING;
        };
    Known known = known(body);
    return known != null && known.most().compareTo(wanted) < 0 ? known.most() : wanted;
  }

  static boolean mayBeRefusal(int httpStatus) {
    return httpStatus == 400 || httpStatus == 422;
  }

  /**
   * Whether an error's body may be about what the proxy added. Not every server says what it
   * disliked, so until one has taken the options they are the first suspect.
   */
  boolean isRefusal(RequestBody body, byte[] error) {
    String text = new String(error, ISO_8859_1);
    return NAMES_OPTION.matcher(text).find()
        || (known(body) == null && !NAMES_PROMPT.matcher(text).find());
  }

  /**
   * Notes that the request went through with {@code most}.
   *
   * @param server the reply's {@code Server} header
   */
  void accepted(RequestBody body, UsageAsk most, boolean afterRefusal, @Nullable String server) {
    Known known = known(body);
    if (COUNTS_UNASKED.equals(server)) {
      remember(body, new Known(UsageAsk.NOTHING, true, System.nanoTime()));
    } else if (known != null && known.countsUnasked()) {
      byModel.remove(keyOf(body));
    } else if (afterRefusal || (known == null && body.lacking(most) != UsageAsk.NOTHING)) {
      remember(body, new Known(most, false, System.nanoTime()));
    }
  }

  private void remember(RequestBody body, Known known) {
    if (byModel.size() >= MAX_MODELS) {
      byModel.clear();
    }
    byModel.put(keyOf(body), known);
  }

  private @Nullable Known known(RequestBody body) {
    Known known = byModel.get(keyOf(body));
    return known != null && System.nanoTime() - known.sinceNanos() < MEMORY_NANOS ? known : null;
  }

  private static String keyOf(RequestBody body) {
    String model = Objects.toString(body.call().model(), "");
    return model.substring(0, Math.min(model.length(), MAX_MODEL_LENGTH));
  }
}
