package dev.tachline.app.route;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.config.Spelling;
import dev.tachline.core.summary.GroupBy;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asked for. An empty parameter counts as none, and a bad one throws an
 * IllegalArgumentException that names it.
 */
public final class Call {
  /** In a route's parameters, stands for any {@code labels.NAME}. */
  public static final String ANY_LABEL = GroupBy.LABEL_PREFIX + "*";

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final Map<String, List<String>> values = new LinkedHashMap<>();
  private final Envelope envelope;
  private final TenantScope scope;

  /** All of a call but its query. */
  @SuppressWarnings("ArrayRecordComponent") // The body is opaque bytes, and is never compared.
  record Envelope(
      Map<String, String> pathValues, Caller caller, @Nullable String accept, byte[] body) {}

  Call(List<Map.Entry<String, String>> query, List<String> known, Envelope envelope) {
    this.envelope = envelope;
    for (Map.Entry<String, String> parameter : query) {
      requireKnown(parameter.getKey(), known);
      if (!parameter.getValue().isEmpty()) {
        values
            .computeIfAbsent(parameter.getKey(), name -> new ArrayList<>())
            .add(parameter.getValue());
      }
    }
    scope = new TenantScope(envelope.caller().ownTenant());
    scope.pin(values, envelope.pathValues());
  }

  /** A call that no key restricts, for a command that runs a route without a server. */
  public static Call to(Endpoint endpoint, List<Map.Entry<String, String>> query) {
    return new Call(
        query,
        endpoint.parameters(),
        new Envelope(Map.of(), Caller.UNRESTRICTED, null, new byte[0]));
  }

  /** The one tenant whose data and name the caller may see, or null for all of them. */
  public @Nullable String ownTenant() {
    return scope.heed();
  }

  /** Whether the caller could also use a route with this access. */
  public boolean allows(Access access) {
    return envelope.caller().mayCall(access);
  }

  /** The only way that a route is run. */
  Reply answerWith(Endpoint.Answer answer) throws IOException {
    return scope.release(answer.to(this));
  }

  /** What stood in the path for a placeholder, with its escapes resolved. */
  public String pathValue(String name) {
    return Objects.requireNonNull(envelope.pathValues().get(name), name);
  }

  public @Nullable String acceptHeader() {
    return envelope.accept();
  }

  /** A missing node if there is no body. Fractions keep every digit. */
  public JsonNode jsonBody() throws IOException {
    try {
      return JSON.readTree(envelope.body());
    } catch (JacksonException e) {
      throw new IllegalArgumentException("The body is not JSON: " + e.getOriginalMessage(), e);
    }
  }

  public @Nullable String text(String name) {
    if (name.equals(TenantScope.PARAMETER)) {
      scope.heed();
    }
    List<String> given = values.getOrDefault(name, List.of()).stream().distinct().toList();
    if (given.size() > 1) {
      throw new IllegalArgumentException(name + " is given twice. Give one value.");
    }
    return given.isEmpty() ? null : given.get(0);
  }

  /** Words, given with commas between them or by repeating the parameter. */
  public List<String> list(String name) {
    String own = name.equals(TenantScope.PARAMETER) ? scope.heed() : null;
    if (own != null) {
      // A comma in its name must not make two tenants of it.
      return List.of(own);
    }
    return values.getOrDefault(name, List.of()).stream()
        .flatMap(value -> Arrays.stream(value.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  /** The value of each {@code labels.NAME} parameter, by NAME. */
  public Map<String, String> labels() {
    Map<String, String> labels = new TreeMap<>();
    for (String name : values.keySet()) {
      if (name.startsWith(GroupBy.LABEL_PREFIX)) {
        labels.put(
            name.substring(GroupBy.LABEL_PREFIX.length()), Objects.requireNonNull(text(name)));
      }
    }
    return labels;
  }

  public @Nullable Instant time(String name) {
    String text = text(name);
    return text == null ? null : Range.parseTime(name, text);
  }

  /** The parameters {@code from} and {@code to}. */
  public Range range() {
    return new Range(time("from"), time("to"));
  }

  /** The parameter {@code limit}: the size of a page. */
  public int limit(int fallback, int most) {
    String text = text("limit");
    if (text == null) {
      return fallback;
    }
    int limit = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (limit < 1 || limit > most) {
      throw new IllegalArgumentException(
          "limit (\"" + text + "\") is not a whole number from 1 to " + most + ".");
    }
    return limit;
  }

  /** One of {@code choices}; the first if the parameter is absent. */
  public String choice(String name, List<String> choices) {
    String text = text(name);
    return text == null ? choices.get(0) : requireAmong(name, text, choices);
  }

  /** Any of {@code choices}, given as for {@link #list}. */
  public List<String> choices(String name, List<String> choices) {
    return list(name).stream().map(word -> requireAmong(name, word, choices)).toList();
  }

  public boolean flag(String name) {
    return choice(name, List.of("false", "true")).equals("true");
  }

  private static String requireAmong(String name, String word, List<String> choices) {
    if (!choices.contains(word)) {
      throw new IllegalArgumentException(
          name + " (\"" + word + "\") is not one of " + String.join(", ", choices) + ".");
    }
    return word;
  }

  private static void requireKnown(String name, List<String> known) {
    boolean label = name.startsWith(GroupBy.LABEL_PREFIX) && !name.equals(GroupBy.LABEL_PREFIX);
    if (known.contains(label ? ANY_LABEL : name)) {
      return;
    }
    String all = String.join(", ", known).replace("*", "NAME");
    throw new IllegalArgumentException(
        "Unknown parameter \""
            + name
            + "\". "
            + Spelling.nearest(name, known)
                .map(nearest -> "Did you mean " + nearest.replace("*", "NAME") + "?")
                .orElse(known.isEmpty() ? "This route takes none." : "Use " + all + "."));
  }
}
