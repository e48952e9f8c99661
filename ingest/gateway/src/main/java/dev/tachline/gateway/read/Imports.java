package dev.tachline.gateway.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the importer for an object, and makes its parser. */
final class Imports {
  private static final int MAX_KEYS = 10_000;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          // Python writes Infinity and NaN bare.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(EventJson.MAX_DEPTH).build())
          .build();

  private Imports() {}

  /** Looks at the bytes from {@code start} to {@code end}, which may be only a beginning. */
  static @Nullable Importer recognise(
      List<Importer> importers, Window window, long start, long end) {
    Set<String> keys = new HashSet<>();
    boolean whole = collectKeys(window.array(), window.index(start), (int) (end - start), keys);
    if (keys.contains("type") && keys.contains("request_id")) {
      return null;
    }
    return importers.stream().filter(each -> each.recognises(keys, whole)).findFirst().orElse(null);
  }

  static JsonParser parserAt(Window window, long start) throws IOException {
    return FACTORY.createParser(window.streamFrom(start));
  }

  private static boolean collectKeys(byte[] json, int offset, int length, Set<String> keys) {
    try (JsonParser parser = FACTORY.createParser(json, offset, length)) {
      parser.nextToken();
      while (keys.size() < MAX_KEYS && parser.nextFieldName() != null) {
        keys.add(parser.currentName());
        parser.nextToken();
        parser.skipChildren();
      }
      return keys.size() < MAX_KEYS;
    } catch (IOException brokenOrCutOff) {
      return false;
    }
  }
}
