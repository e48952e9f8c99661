package dev.tachline.app.export;

import static dev.tachline.app.export.ParquetFiles.select;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"=cmd()", "+1", "-1", "@x", "\t=x", "\r=x", "  =x", "＝x", "'quoted"})
  void textThatASpreadsheetWouldRunStaysTextInCsv(String text) throws IOException {
    assertThat(csv(Column.Type.TEXT, text)).isEqualTo("'" + text);
  }

  @Test
  void otherValuesReachCsvUnchangedAndWithNoExponent() throws IOException {
    assertThat(csv(Column.Type.TEXT, "a,\"b\"\nc=ü")).isEqualTo("a,\"b\"\nc=ü");
    assertThat(csv(Column.Type.MONEY, new BigDecimal("-7.7E-9"))).isEqualTo("-0.0000000077");
    assertThat(csv(Column.Type.FRACTION, 1.25e7)).isEqualTo("12500000");
    assertThat(csv(Column.Type.WHOLE, -5L)).isEqualTo("-5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.0012776 | DECIMAL(38,18)",
        "-12345.123456789012345678901234 | DECIMAL(38,24)",
        "123456789012345678901.123456789012345678901 | VARCHAR"
      })
  void moneyKeepsEveryDigitInParquet(BigDecimal amount, String type) throws Exception {
    Path file = parquet(Column.Type.MONEY, amount, null);

    assertThat(select(file, "typeof(v)")).containsOnly(type);
    assertThat(new BigDecimal(select(file, "v").get(0))).isEqualByComparingTo(amount);
    assertThat(select(file, "v").get(1)).isNull();
  }

  @Test
  void parquetHoldsAnyTextAndTimesToTheMicrosecondOrNoRowsAtAll() throws Exception {
    assertThat(select(parquet(Column.Type.TEXT, "=a\0'😀"), "v")).containsExactly("=a\0'😀");
    assertThat(
            select(
                parquet(Column.Type.TIME, Instant.parse("1970-01-01T00:00:01.000002Z")),
                "epoch_us(v)"))
        .containsExactly("1000002");
    assertThat(select(parquet(Column.Type.FLAG), "v")).isEmpty();
  }

  private static String csv(Column.Type type, Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    sheet(type, value).writeCsv(bytes);
    return CSVFormat.RFC4180
        .parse(new StringReader(bytes.toString(UTF_8)))
        .getRecords()
        .get(1)
        .get(0);
  }

  private Path parquet(Column.Type type, Object... values) throws IOException {
    Path file = folder.resolve("sheet.parquet");
    WholeFile.write(file, new ParquetWriter<>(sheet(type, values))::writeTo);
    return file;
  }

  private static Sheet<Object> sheet(Column.Type type, Object... values) {
    return new Sheet<>(
        List.of(new Column<>("v", type, row -> row)), Arrays.asList(values)::forEach);
  }
}
