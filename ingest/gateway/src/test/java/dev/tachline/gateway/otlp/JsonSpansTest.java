package dev.tachline.gateway.otlp;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.read.ReadOptions;
import java.io.ByteArrayInputStream;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSpansTest {
  @ParameterizedTest
  @ValueSource(strings = {"20000000736f7472", "0000002072746f73", "0000200072746f73"})
  void bytesThatOnlyLookLikeUtf32AreRefusedAsMalformed(String hex) {
    TraceExport export = new TraceExport(ReadOptions.withClock(() -> 0));
    var body = new ByteArrayInputStream(HexFormat.of().parseHex(hex));

    assertThatThrownBy(() -> export.readJson(body))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("not JSON in UTF-8");
  }
}
