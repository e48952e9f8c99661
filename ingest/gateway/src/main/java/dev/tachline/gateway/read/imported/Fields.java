package dev.tachline.gateway.read.imported;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Chosen values of a JSON object, by dotted path. The rest is skipped unread, which bounds memory
 * and keeps prompts out. Reading never refuses a value; asking for it as the wrong kind throws
 * {@link InvalidEventException}, by when the parser is past the record.
 */
public final class Fields {
  private static final int KEPT_CHARACTERS = 2000;
  private static final int SHOWN_CHARACTERS = 20;
  private static final int MAX_SCALE = 400;

  /** Three bytes is the most that one char takes in UTF-8. */
  private static final int MAX_NAME_CHARACTERS = Limits.MAX_TEXT_BYTES / 3;

  private final Selection selection;
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, double[]> lists = new HashMap<>();

  /** The paths to keep, and those of the objects that lead to them. */
  public record Selection(Set<String> paths, Set<String> parents) {
    public static Selection of(Collection<String> paths) {
      Set<String> parents = new HashSet<>();
      for (String path : paths) {
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
          parents.add(path.substring(0, dot));
        }
      }
      return new Selection(Set.copyOf(paths), parents);
    }
  }

  public Fields(Selection selection) {
    this.selection = selection;
  }

  /** Reads the object that the parser is on, to its closing brace. */
  public static Fields read(JsonParser parser, Selection selection) throws IOException {
    var fields = new Fields(selection);
    fields.members("", parser);
    return fields;
  }

  /** Values that were read in another way, by name. */
  public static Fields of(Map<String, String> texts) {
    var fields = new Fields(new Selection(Set.of(), Set.of()));
    fields.texts.putAll(texts);
    return fields;
  }

  /** JSON can spell half of a character, which UTF-8 cannot. It becomes a question mark. */
  public static String wholeCharacters(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return new String(text.getBytes(UTF_8), UTF_8);
      }
    }
    return text;
  }

  /** Reads the value of the member whose name the parser is on. */
  public void member(String path, JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    if (selection.paths().contains(path) && token != JsonToken.VALUE_NULL && !isNaN(parser)) {
      String text = parser.getText();
      texts.put(path, wholeCharacters(text.substring(0, Math.min(text.length(), KEPT_CHARACTERS))));
      if (token == JsonToken.START_ARRAY) {
        lists.put(path, numbers(parser));
        return;
      }
    }
    if (token == JsonToken.START_OBJECT && selection.parents().contains(path)) {
      members(path + ".", parser);
    } else {
      parser.skipChildren();
    }
  }

  /** The first of the paths that has a value, or else the first of all. */
  public String firstOf(String... paths) {
    return Arrays.stream(paths).filter(path -> text(path) != null).findFirst().orElse(paths[0]);
  }

  /** Only the beginning of a long text, and the opening bracket of a list or an object. */
  public @Nullable String text(String path) {
    String text = texts.get(path);
    return text == null || text.isBlank() ? null : text;
  }

  /** A text that is short enough for a label or a part of an id. */
  public @Nullable String name(String path) {
    String text = text(path);
    return text == null || text.length() > MAX_NAME_CHARACTERS ? null : text;
  }

  public @Nullable Long count(String path) {
    BigDecimal value = number(path, "a count");
    if (value != null
        && (value.stripTrailingZeros().scale() > 0 || value.doubleValue() > Limits.MAX_TOKENS)) {
      throw fault(path, "a count");
    }
    return value == null ? null : value.longValue();
  }

  /** A duration, or a time since the epoch, that the file gives in units of {@code unitMicros}. */
  public @Nullable Long micros(String path, double unitMicros) {
    BigDecimal value = number(path, "a time");
    if (value == null) {
      return null;
    }
    if (value.doubleValue() * unitMicros > Limits.MAX_TIME_MICROS) {
      throw fault(path, "a time");
    }
    BigDecimal micros = value.multiply(BigDecimal.valueOf(unitMicros));
    return micros.setScale(0, RoundingMode.HALF_UP).longValue();
  }

  /** A time in nanoseconds since the epoch, truncated as an event's time is. */
  public @Nullable Long epochMicrosOfNanos(String path) {
    BigDecimal nanos = number(path, "a time");
    if (nanos != null && nanos.doubleValue() / 1000 > Limits.MAX_TIME_MICROS) {
      throw fault(path, "a time");
    }
    return nanos == null ? null : nanos.movePointLeft(3).longValue();
  }

  /** Empty if absent. */
  public double[] durations(String path) {
    double[] values = lists.get(path);
    if (values == null && text(path) != null) {
      throw fault(path, "a list of times");
    }
    for (int i = 0; values != null && i < values.length; i++) {
      if (!(values[i] >= 0 && Double.isFinite(values[i]))) {
        throw new InvalidEventException(path + "[" + i + "] (" + values[i] + ") is not a time.");
      }
    }
    return values == null ? new double[0] : values;
  }

  public InvalidEventException fault(String path, String wanted) {
    String text = texts.getOrDefault(path, "");
    String shown =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    return new InvalidEventException(path + " (" + shown + ") is not " + wanted + ".");
  }

  private @Nullable BigDecimal number(String path, String wanted) {
    String text = text(path);
    if (text == null) {
      return null;
    }
    BigDecimal value;
    try {
      value = new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw fault(path, wanted);
    }
    // Rounding a number such as 1e-999999999 would take minutes.
    if (value.signum() < 0 || value.scale() > MAX_SCALE || value.scale() < -MAX_SCALE) {
      throw fault(path, wanted);
    }
    return value;
  }

  private void members(String prefix, JsonParser parser) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      member(prefix + key, parser);
    }
  }

  private static boolean isNaN(JsonParser parser) throws IOException {
    return parser.isNaN() && Double.isNaN(parser.getDoubleValue());
  }

  /** Keeps just enough of an overlong list for the event to refuse it. */
  private static double[] numbers(JsonParser parser) throws IOException {
    DoubleStream.Builder values = DoubleStream.builder();
    for (long count = 0; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      if (count < Limits.MAX_CHUNKS) {
        values.add(parser.getValueAsDouble(Double.NaN));
      }
      parser.skipChildren();
    }
    return values.build().toArray();
  }
}
