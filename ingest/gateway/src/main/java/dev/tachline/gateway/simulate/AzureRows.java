package dev.tachline.gateway.simulate;

import dev.tachline.core.event.Micros;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rows of Azure's LLM inference traces. */
final class AzureRows implements Trace.Format {
  private static final List<String> COLUMNS =
      List.of("TIMESTAMP", "ContextTokens", "GeneratedTokens");
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  private @Nullable Character separator;
  private int[] positions = {};
  private int columns;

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
    if (cells.stream().skip(columns).anyMatch(cell -> !cell.isEmpty())) {
      throw new IllegalArgumentException(
          "This row has more cells than the header. Write numbers with no thousands separator.");
    }
    return new Trace.Row(
        micros(cell(cells, 0)),
        Prompt.unshared(
            Trace.tokens(COLUMNS.get(1), cell(cells, 1)),
            Trace.tokens(COLUMNS.get(2), cell(cells, 2))));
  }

  /** Whatever stands above the header is a title. */
  private void findHeader(String line) {
    for (char candidate : SEPARATORS) {
      List<String> names = cells(candidate, line);
      int[] found = positionsIn(names);
      if (Arrays.stream(found).allMatch(position -> position >= 0)) {
        separator = candidate;
        columns = names.size();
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

  private static List<String> cells(char separator, String line) {
    List<String> cells = new ArrayList<>();
    boolean quoted = false;
    int from = 0;
    for (int i = 0; i <= line.length(); i++) {
      if (i == line.length() || (line.charAt(i) == separator && !quoted)) {
        cells.add(line.substring(from, i).replace("\"", "").strip());
        from = i + 1;
      } else if (line.charAt(i) == '"') {
        quoted = !quoted;
      }
    }
    return cells;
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
