package dev.tachline.gateway.read;

import dev.tachline.gateway.otlp.OtlpImporter;
import dev.tachline.gateway.read.aiperf.AiperfImporter;
import dev.tachline.gateway.read.guidellm.GuidellmImporter;
import dev.tachline.gateway.read.llmperf.LlmperfImporter;
import dev.tachline.gateway.read.vllm.SglangImporter;
import dev.tachline.gateway.read.vllm.VllmImporter;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads files in any supported format, which it tells by their content and never by their name. */
public final class InputFiles {
  /** The name that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  private InputFiles() {}

  /** Throws {@link UnreadableInputException} if the file is missing, empty or not text. */
  public static void read(String pathOrDash, ReadOptions options, EventSink sink)
      throws IOException {
    try (InputStream in = open(pathOrDash)) {
      read(in, options, sink);
    }
  }

  /** The same for an open stream, which is left open. */
  public static void read(InputStream in, ReadOptions options, EventSink sink) throws IOException {
    List<Importer> importers = importers();
    try (DecodedInput text = DecodedInput.open(in, Long.MAX_VALUE)) {
      BinaryFiles.refuse(text);
      if (!new Splitter(text, importers, options, sink).read()) {
        throw UnreadableInputException.empty();
      }
    } finally {
      importers.forEach(IOUtils::closeQuietly);
    }
  }

  /** The first to recognise an object gets it, and SGLang's results would pass for vLLM's. */
  private static List<Importer> importers() {
    return List.of(
        new OtlpImporter(),
        OtlpImporter.otherSignals(),
        new SglangImporter(),
        new VllmImporter(),
        new GuidellmImporter(),
        AiperfImporter.summary(),
        AiperfImporter.rawExport(),
        new AiperfImporter(),
        LlmperfImporter.summary(),
        new LlmperfImporter());
  }

  /**
   * Checks a name without opening it, which would disturb a named pipe.
   *
   * @return the size in bytes, or 0 if that is unknown
   */
  public static long check(String pathOrDash) throws UnreadableInputException {
    if (pathOrDash.equals(STANDARD_INPUT)) {
      return 0;
    }
    Path path;
    try {
      path = Path.of(pathOrDash);
    } catch (InvalidPathException e) {
      throw new UnreadableInputException(
          "This name cannot be opened. If it has accents, set a UTF-8 locale such as C.UTF-8.");
    }
    if (Files.isDirectory(path)) {
      throw new UnreadableInputException("It is a folder. Name the files in it, as in FOLDER/*.");
    }
    if (Files.notExists(path)) {
      throw new UnreadableInputException("No such file.");
    }
    if (!Files.isReadable(path)) {
      throw new UnreadableInputException("No permission to read it.");
    }
    return path.toFile().length();
  }

  /** Closing the stream leaves standard input open. */
  public static InputStream open(String pathOrDash) throws UnreadableInputException {
    if (pathOrDash.equals(STANDARD_INPUT)) {
      return CloseShieldInputStream.wrap(System.in);
    }
    check(pathOrDash);
    try {
      // Files.newInputStream asks for a position, which a pipe does not have.
      return new FileInputStream(pathOrDash);
    } catch (FileNotFoundException e) {
      throw new UnreadableInputException("It cannot be opened: " + e.getMessage() + ".");
    }
  }
}
