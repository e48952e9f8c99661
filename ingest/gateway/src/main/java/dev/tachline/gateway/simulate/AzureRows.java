package dev.tachline.gateway.simulate;

import dev.tachline.core.event.Micros;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of Azure's LLM inference traces. Their cells never hold a separator. */
final class AzureRows implements Trace.Format {
  private static final List<String> COLUMNS =
      List.of("TIMESTAMP", "ContextTokens", "GeneratedTokens");
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

  private @Nullable Pattern separator;
  private int[] positions = {};

  @Override
  public Trace.@Nullable Row parse(String line) {
    if (separator == null) {
      findHeader(line);
      return null;
    }
    List<String> cells = cells(separator, line);
    if (cells.stream().allMatch(String::isEmpty) || Arrays.equals(positions, positionsIn(cells))) {
      return null;
    }
    return new Trace.Row(
        micros(cell(cells, 0)),
        Prompt.unshared(
            Trace.tokens(COLUMNS.get(1), cell(cells, 1)),
            Trace.tokens(COLUMNS.get(2), cell(cells, 2))));
  }

  /** Whatever stands above the header is a title. */
  private void findHeader(String line) {
    for (String candidate : SEPARATORS) {
      Pattern pattern = Pattern.compile(candidate, Pattern.LITERAL);
      int[] found = positionsIn(cells(pattern, line));
      if (Arrays.stream(found).allMatch(position -> position >= 0)) {
        separator = pattern;
        positions = found;
      }
    }
  }

  private String cell(List<String> cells, int column) {
    return positions[column] < cells.size() ? cells.get(positions[column]) : "";
  }

  private static int[] positionsIn(List<String> cells) {
    List<String> names = cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
    return COLUMNS.stream()
        .mapToInt(name -> names.indexOf(name.toLowerCase(Locale.ROOT)))
        .toArray();
  }

  private static List<String> cells(Pattern separator, String line) {
    return Arrays.stream(separator.split(line, -1))
        .map(cell -> cell.replace("\"", "").strip())
        .toList();
  }

  /** Only differences matter, so a time with no zone is taken as UTC. */
  private static long micros(String cell) {
    String time = cell.replace(' ', 'T');
    try {
      boolean zoned = time.matches(".*T.*[-+Zz].*");
      return Micros.of(
          zoned
              ? OffsetDateTime.parse(time).toInstant()
              : LocalDateTime.parse(time).toInstant(ZoneOffset.UTC));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          Trace.quoted(COLUMNS.get(0), cell) + " is not a time such as 2023-11-16 18:17:03.979.",
          e);
    }
  }
}
