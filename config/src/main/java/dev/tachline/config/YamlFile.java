package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Turns a file into YAML nodes, which keep their lines and their exact text. */
final class YamlFile {
  private static final int MAX_BYTES = 16 << 20;

  private YamlFile() {}

  /** Empty for a file with nothing but comments. */
  static Optional<Node> read(Path file, Faults faults) {
    return parse(bytes(file, faults), faults);
  }

  static Optional<Node> parse(byte[] bytes, Faults faults) {
    String text = decode(bytes, faults);
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setCodePointLimit(MAX_BYTES)
            // One buffer, because the parser fails on an emoji that straddles two.
            .setBufferSize(text.length() + 2)
            // Aliases are followed only as deep as settings go, so they cannot multiply.
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .build();
    try {
      return new Compose(settings).composeString(Variables.mask(text));
    } catch (MarkedYamlEngineException e) {
      int line = e.getProblemMark().map(Mark::getLine).orElse(0) + 1;
      throw faults.fatal(line, "this is not valid YAML: " + explain(e, text, line));
    } catch (ReaderException e) {
      throw faults.fatal(
          lineAtEnd(text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())))),
          "the character U+%04X is not allowed in YAML.".formatted(e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw faults.fatal(Faults.NO_LINE, "this is not valid YAML.");
    } catch (StackOverflowError e) {
      throw faults.fatal(Faults.NO_LINE, "the file nests too deeply to be a configuration.");
    }
  }

  /** The parser's full message quotes the line, which may hold a secret. */
  private static String explain(MarkedYamlEngineException e, String text, int lineNumber) {
    String line = text.lines().skip(lineNumber - 1L).findFirst().orElse("");
    String problem = e.getProblem();
    String context = requireNonNullElse(e.getContext(), "");
    if (problem.contains("TAB") || line.matches(" *\t.*")) {
      return "it has a tab. Indent with spaces.";
    }
    if (problem.contains("alias") || context.contains("alias")) {
      return "a value that starts with * must name an earlier &anchor. Quote a pattern, as in \"*-70b\".";
    }
    if (problem.contains("tag") || context.contains("tag")) {
      return "a value that starts with ! is a YAML tag. Put quotes around it.";
    }
    if (problem.contains("another document")) {
      return "a second document starts here. Remove the --- line.";
    }
    int pasted = text.indexOf(":\u00A0");
    if (pasted >= 0) {
      return "line "
          + lineAtEnd(text.substring(0, pasted))
          + " has a no-break space after a colon. Type a plain space.";
    }
    String opened =
        e.getContextMark()
            .filter(mark -> !context.isEmpty())
            .map(mark -> " (" + context + " from line " + (mark.getLine() + 1) + ")")
            .orElse("");
    return problem
        + opened
        + "."
        + (line.contains("${") ? " Put quotes around a value that holds ${...}." : "");
  }

  static byte[] bytes(Path file, Faults faults) {
    if (Files.isDirectory(file)) {
      throw faults.fatal(Faults.NO_LINE, "this is a folder. Name a YAML file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw faults.fatal(
            Faults.NO_LINE, "the file is over 16 MiB, too large for a configuration.");
      }
      return bytes;
    } catch (NoSuchFileException e) {
      throw faults.fatal(Faults.NO_LINE, "no such file.");
    } catch (AccessDeniedException e) {
      throw faults.fatal(Faults.NO_LINE, "no permission to read the file.");
    } catch (IOException e) {
      throw faults.fatal(Faults.NO_LINE, "cannot read the file: " + e.getMessage());
    }
  }

  private static String decode(byte[] bytes, Faults faults) {
    Charset charset = charsetOf(bytes);
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    boolean damaged = charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
    String text = decoded.flip().toString();
    if (damaged) {
      throw faults.fatal(
          lineAtEnd(text), "this is not " + charset + " text. Save the file as UTF-8.");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** As YAML specifies: by the byte order mark, or by where the first character's zero falls. */
  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    int first = ByteBuffer.wrap(bytes).getChar();
    Charset littleEndian = first == 0xFFFE || bytes[1] == 0 ? UTF_16LE : UTF_8;
    Charset charset = first == 0xFEFF || bytes[0] == 0 ? UTF_16BE : littleEndian;
    if (bytes.length >= 4 && first == 0) {
      return Charset.forName("UTF-32BE");
    }
    boolean wide = bytes.length >= 4 && charset.equals(UTF_16LE) && bytes[2] == 0 && bytes[3] == 0;
    return wide ? Charset.forName("UTF-32LE") : charset;
  }

  private static int lineAtEnd(String text) {
    return (int) (text + " ").lines().count();
  }
}
