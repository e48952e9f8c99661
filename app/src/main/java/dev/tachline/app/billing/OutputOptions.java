package dev.tachline.app.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say in what form a result is written, and where, as a mixin. */
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
final class OutputOptions {
  private static final int NAME_CHARACTERS = 40;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), json, csv or html; for invoices also focus.")
  private @Nullable String format;

  @Option(names = "--json", description = "The same as --format json.")
  private boolean json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write the result to this HTML file.")
  private @Nullable Path html;

  @Option(
      names = "--out-dir",
      paramLabel = "FOLDER",
      description = "Write a file for each invoice or report, and print their names.")
  private @Nullable Path folder;

  /** The format asked for. */
  Format format(Format usual) {
    try {
      Format chosen = format != null ? Format.named(format) : json ? Format.JSON : usual;
      if (json && chosen != Format.JSON) {
        throw new IllegalArgumentException("format and --json disagree. Give one.");
      }
      return chosen;
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--" + e.getMessage(), e);
    }
  }

  /**
   * Writes a result that has an item for each tenant.
   *
   * @param name a file's name without its extension, safe as it is
   */
  <T> void write(
      List<T> items, Function<T, String> name, BiFunction<Format, List<T>, String> render) {
    Format chosen = format(Format.TABLE);
    PrintWriter out = spec.commandLine().getOut();
    if (folder == null) {
      out.print(render.apply(chosen, items));
    } else {
      for (T item : items) {
        Path file = folder.resolve(name.apply(item) + "." + chosen.extension());
        save(file, render.apply(chosen, List.of(item)));
        out.println(Plain.line(file.toString()));
      }
    }
    out.flush();
    if (html != null) {
      save(html, render.apply(Format.HTML, items));
    }
  }

  /**
   * A tenant's name as part of a file's. One that had to be changed gets a digest, so that no two
   * share a file, even where capitals make no difference.
   */
  static String inFileName(String tenant) {
    String safe = tenant.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9-]+", "-");
    if (safe.equals(tenant) && safe.length() <= NAME_CHARACTERS) {
      return safe;
    }
    String digest = UUID.nameUUIDFromBytes(tenant.getBytes(UTF_8)).toString().replace("-", "");
    return safe.substring(0, Math.min(safe.length(), NAME_CHARACTERS)) + "_" + digest.substring(16);
  }

  private static void save(Path file, String text) {
    try {
      Path parent = file.toAbsolutePath().getParent();
      if (parent != null && !Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Files.write(file, text.getBytes(UTF_8));
    } catch (IOException e) {
      String reason = e instanceof AccessDeniedException ? "no permission" : e.getMessage();
      throw new CommandFailure(CommandFailure.FAILED, "Cannot write " + file + ": " + reason, e);
    }
  }
}
