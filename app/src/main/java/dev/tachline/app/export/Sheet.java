package dev.tachline.app.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Any number of rows, which are handed over one at a time and never held together. */
record Sheet<T>(List<Column<T>> columns, Rows<T> rows) {

  /** Gives each row to the reader. */
  interface Rows<T> {
    void forEach(Consumer<T> reader) throws IOException;
  }

  void writeCsv(OutputStream out) throws IOException {
    CsvWriter csv =
        new CsvWriter(
            new BufferedWriter(new OutputStreamWriter(out, UTF_8)),
            columns.stream().map(Column::name).toList());
    List<@Nullable Object> cells = new ArrayList<>();
    try {
      rows.forEach(
          row -> {
            cells.clear();
            columns.forEach(column -> cells.add(column.value().apply(row)));
            try {
              csv.row(cells);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    csv.flush();
  }
}
