package dev.tachline.app.prices;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import dev.tachline.gateway.read.GzipStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** Reads {@code model_prices_and_context_window.json}, plain or gzipped, keeping every digit. */
final class LiteLlmFile {
  /** Each is several times what the real list has. */
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder()
          .maxDocumentLength(64 << 20)
          .maxTokenCount(1_000_000)
          .maxStringLength(1 << 20)
          .build();

  private static final ObjectMapper JSON =
      new ObjectMapper(JsonFactory.builder().streamReadConstraints(LIMITS).build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private LiteLlmFile() {}

  /** The entries by the name of their model, in the file's order. */
  static Map<String, JsonNode> read(Path file) {
    JsonNode list;
    try {
      list = tree(file);
    } catch (StreamConstraintsException | NumberFormatException e) {
      throw failure(
          file,
          "the file holds over 64 MiB, a million values or an outsized one, too much for a price list.");
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw failure(file + line, "this is not JSON: " + e.getOriginalMessage());
    } catch (NoSuchFileException e) {
      throw failure(file, "no such file.");
    } catch (AccessDeniedException e) {
      throw failure(file, "no permission to read the file.");
    } catch (IOException e) {
      throw failure(file, "cannot read the file: " + e.getMessage());
    }
    Map<String, JsonNode> models = new LinkedHashMap<>();
    list.properties().forEach(entry -> models.put(entry.getKey(), entry.getValue()));
    models.keySet().removeAll(Set.of("sample_spec", "fallback_generalizations"));
    if (models.values().stream().noneMatch(JsonNode::isObject)) {
      throw failure(
          file, "this is not LiteLLM's price list, a JSON object with an entry for each model.");
    }
    return models;
  }

  private static JsonNode tree(Path file) throws IOException {
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
      raw.mark(2);
      boolean gzip = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      raw.reset();
      try (InputStream in = gzip ? new GzipStream(raw) : raw) {
        return JSON.readTree(in);
      }
    }
  }

  private static CommandFailure failure(Object place, String problem) {
    return new CommandFailure(CommandFailure.FAILED, Printable.line(place + ": " + problem));
  }
}
