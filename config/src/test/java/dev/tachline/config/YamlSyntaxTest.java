package dev.tachline.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlSyntaxTest extends ConfigFixture {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void everyEncodingReadsAlikeWithOrWithoutAMark(String charset) {
    for (String mark : List.of("", "\uFEFF")) {
      byte[] bytes =
          (mark + "labels:\r\n  - région\r\n  - 🙂\r\n").getBytes(Charset.forName(charset));

      assertThat(load(bytes).policy().labels()).containsExactly("région", "🙂");
    }
  }

  @Test
  void anEmojiMayFallAnywhereInALongFile() {
    for (String padding : List.of("", " ")) {
      assertThat(load("#" + padding + "🙂".repeat(3000) + "\nwindow: 5s").policy().window())
          .hasSeconds(5);
    }
  }

  @Test
  void anotherEncodingIsAFaultOnItsLine() {
    assertThat(faults("window: 5s\r\nlabels: [région]".getBytes(ISO_8859_1)))
        .containsExactly("t.yaml:2: this is not UTF-8 text. Save the file as UTF-8.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      timeouts:\\n\\tlost: 5s | t.yaml:2: | Indent with spaces
      labels: [a\\nwindow: 5s | t.yaml:2: | from line 1
      window: "5s | t.yaml:1: | quoted scalar
      slos:\\n- match: {model: *} | t.yaml:2: | Quote a pattern
      slos:\\n- match: {model: *-70b} | t.yaml:2: | Quote a pattern
      window: 5s\\n---\\nwindow: 6s | t.yaml:2: | second document
      window: 5s\\nlabels: [\\1] | t.yaml:2: | U+0001
      timeouts: {<<: 5s} | t.yaml:1: | can merge only maps
      labels: [${A:-a,b}] | t.yaml:1: | Put quotes around
      """)
  void brokenYamlNamesItsLine(String yaml, String place, String reason) {
    assertThat(onlyFault(yaml.translateEscapes())).startsWith(place).contains(reason);
  }

  @Test
  void aPastedNoBreakSpaceIsNamed() {
    assertThat(onlyFault("prices:\n  currency:\u00A0USD\n  rules: []"))
        .contains("line 2 has a no-break space");
  }

  @Test
  void anchorsAndMergeKeysWork() {
    Configuration loaded =
        load(
            """
            x-fast: &fast {ttft: 1s, itl: 1s}
            x-slow: &slow {itl: 9s, e2e: 9s}
            slos:
              - targets: {<<: [*fast, *slow], ttft: 2s}
            """);

    assertThat(loaded.policy().slos().get(0).targets())
        .isEqualTo(
            Map.of(
                "ttft",
                Duration.ofSeconds(2),
                "itl",
                Duration.ofSeconds(1),
                "e2e",
                Duration.ofSeconds(9)));
  }

  @Test
  void aLongPriceListMayShareOneAnchor() {
    String yaml =
        "x-rates: &r {input: 1, output: 2}\nprices:\n  rules:\n"
            + "  - per_million: *r\n".repeat(500);

    assertThat(load(yaml).policy().prices().rules()).hasSize(500);
  }

  @Test
  void aliasesThatLoopOrMultiplyStillLoad() {
    StringBuilder yaml = new StringBuilder("x-0: &a0 {lost: 5s, <<: *a0}\n");
    for (int i = 1; i <= 60; i++) {
      yaml.append("x-%d: &a%d {<<: [*a%d, *a%d]}\n".formatted(i, i, i - 1, i - 1));
    }

    assertThat(load(yaml + "timeouts: *a60").policy().timeouts().lost()).hasSeconds(5);
  }

  @Test
  void endlessNestingIsAFault() {
    assertThat(onlyFault("labels:\n" + "- ".repeat(100_000))).contains("nests too deeply");
  }

  @Test
  void aMissingFileOrAFolderIsAFault() {
    assertThatThrownBy(() -> ConfigLoader.load(dir.resolve("no.yaml"), Map.of()))
        .hasMessage(dir.resolve("no.yaml") + ": no such file.");
    assertThatThrownBy(() -> ConfigLoader.load(dir, Map.of()))
        .hasMessage(dir + ": this is a folder. Name a YAML file.");
  }
}
