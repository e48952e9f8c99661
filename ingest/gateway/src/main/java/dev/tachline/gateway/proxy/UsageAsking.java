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
  private static final Pattern NAMES_NO_FIELD =
      Pattern.compile(
          "(?i)(unknown|unrecogni[sz]ed|unexpected|unsupported|extra|additional)\\W?"
              + "(\\w{1,20}\\W)?(field|param|argument|input|propert|key|option)");

  private final UsageMode mode;
  private final Map<String, Known> byModel = new ConcurrentHashMap<>();

  private record Known(UsageAsk most, long sinceNanos) {}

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

  /** Whether an error's body may be about what the proxy added. */
  boolean isRefusal(RequestBody body, byte[] error) {
    String text = new String(error, ISO_8859_1);
    return NAMES_OPTION.matcher(text).find()
        || (known(body) == null && NAMES_NO_FIELD.matcher(text).find());
  }

  /** Notes that the request went through with {@code most}. */
  void accepted(RequestBody body, UsageAsk most, boolean afterRefusal) {
    if (afterRefusal || (body.lacking(most) == UsageAsk.RUNNING && known(body) == null)) {
      if (byModel.size() >= MAX_MODELS) {
        byModel.clear();
      }
      byModel.put(keyOf(body), new Known(most, System.nanoTime()));
    }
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
