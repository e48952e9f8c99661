package dev.tachline.app.billing;

import dev.tachline.app.export.CsvWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CSV whose columns are each named once, beside their value. */
final class Csv<T> {
  private final Map<String, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

  Csv<T> with(String name, Function<T, @Nullable Object> value) {
    columns.put(name, value);
    return this;
  }

  /** Writes the heading, and gives what writes a row. That throws UncheckedIOException. */
  Consumer<T> open(Appendable out) {
    try {
      CsvWriter csv = new CsvWriter(out, List.copyOf(columns.keySet()));
      return item -> row(csv, item);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String of(List<T> items) {
    StringBuilder text = new StringBuilder();
    items.forEach(open(text));
    return text.toString();
  }

  private void row(CsvWriter csv, T item) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (Function<T, @Nullable Object> column : columns.values()) {
      Object value = column.apply(item);
      cells.add(value instanceof String text ? Plain.data(text) : value);
    }
    try {
      csv.row(cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
