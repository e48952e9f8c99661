package dev.tachline.gateway.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
  private static final String HEADER = "TIMESTAMP,ContextTokens,GeneratedTokens\r\n";
  private static final String AZURE =
      HEADER + "2024-05-01 09:00:00.2500000,300,20\r\n2024-05-01 09:00:02.0000000,4000,7\r\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        AZURE,
        "\uFEFF" + AZURE + "\r\n,,\r\n",
        "My trace\n\ngeneratedtokens;timestamp;contexttokens\n20;\"2024-05-01T11:00:00.25+02:00\";300\n7;2024-05-01T09:00:02Z;4000",
        "{\"timestamp\":1000,\"input_length\":300,\"output_length\":20}\n{\"timestamp\":2750,\"input_length\":4000,\"output_length\":7,\"hash_ids\":[1]}\n"
      })
  void readsTimesFromTheFirstRowAndLengths(String text) throws IOException {
    assertThat(rows(text.getBytes(UTF_8), 1)).containsExactly("0 300 20", "1750000 4000 7");
  }

  @Test
  void readsGzipAtAnotherSpeed() throws IOException {
    assertThat(rows(gzip(AZURE), 2)).containsExactly("0 300 20", "875000 4000 7");
  }

  @Test
  void refusesAFileThatWasCutShort() throws IOException {
    byte[] whole = gzip(AZURE);

    assertThatThrownBy(() -> rows(Arrays.copyOf(whole, whole.length - 10), 1))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageStartingWith("t:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2024-05-01 09:00:03,1.200,5|t:4: ContextTokens (\"1.200\") is not a whole number",
        "2024-05-01 09:00:03,\"1,200\",5|t:4: ContextTokens (\"1,200\") is not a whole number",
        "2024-05-01 09:00:03,1,200,5|t:4: This row has more cells than the header",
        "2024-05-01 09:00:03,12|t:4: GeneratedTokens (\"\") is not a whole number",
        "01/05/2024 09:00,1,1|t:4: TIMESTAMP (\"01/05/2024 09:00\") is not a time",
        "2024-05-01 08:00:00,1,1|t:4: This row is earlier than one above it"
      })
  void namesTheLineAndValueAtFault(String line, String message) {
    assertThatThrownBy(() -> rows((AZURE + line).getBytes(UTF_8), 1))
        .hasMessageStartingWith(message);
  }

  @Test
  void saysWhatATraceIsWhenGivenSomethingElse() {
    assertThatThrownBy(() -> rows("a,b\n1,2\n".getBytes(UTF_8), 1))
        .hasMessageContaining("It holds no request. A trace is CSV");
    assertThatThrownBy(() -> rows("{\"type\":\"start\"}".getBytes(UTF_8), 1))
        .hasMessageStartingWith("t:1: timestamp is missing.");
  }

  private static List<String> rows(byte[] bytes, double speed) throws IOException {
    List<String> rows = new ArrayList<>();
    try (var trace = new Trace("t", new ByteArrayInputStream(bytes), speed)) {
      for (Trace.Row row = trace.next(); row != null; row = trace.next()) {
        rows.add(
            row.timeMicros()
                + " "
                + row.prompt().inputTokens()
                + " "
                + row.prompt().outputTokens());
      }
    }
    return rows;
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
