package dev.tachline.app.fuzz;

import static dev.tachline.app.fuzz.EventTargets.sound;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Event;
import dev.tachline.gateway.read.EventReader;
import dev.tachline.gateway.read.InputFiles;
import dev.tachline.gateway.read.Rejection;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that once broke a property, each in its smallest form. */
class RegressionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"{\0\"\0a\0\"\0", "{\0\"\0a\0\"\0:", "a\0b\0c\0d\0\r", "\376\377\0{\0\"\0a"})
  void aLineThatLooksLikeUtf16DoesNotCostTheRestOfTheFile(String line) throws Exception {
    byte[] file = (sound("a") + line + "\n" + sound("b") + sound("c")).getBytes(ISO_8859_1);
    for (InputStream in : List.of(new ByteArrayInputStream(file), Seeds.trickle(file))) {
      var found = new Found();
      EventReader.read(in, Seeds.NOW_MICROS, found);

      assertThat(found.events).extracting(Event::requestId).containsExactly("a", "b", "c");
      assertThat(found.rejections).isNotEmpty();
    }
  }

  @Test
  void aTinyVllmResultTakesNoLargeBuffer() throws Exception {
    assertThat(Trial.run(EventTargets.imports(), "{\"ttfts\":1}\n".repeat(20).getBytes(UTF_8)))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"vllm.json, llama", "aiperf.jsonl, x1", "guidellm.json, g1", "otlp.json, h100"})
  void halfACharacterInAnImportedNameStillMakesValidEvents(String file, String name)
      throws Exception {
    String text = new String(Seeds.file("imports/" + file), UTF_8).replace(name, "\\ud800");

    assertThat(Trial.run(EventTargets.imports(), text.getBytes(UTF_8))).isTrue();
  }

  @Test
  void aHugeExponentInATraceIsNotWrittenOut() throws Exception {
    String row =
        "{\"timestamp\":0,\"input_length\":1,\"output_length\":1,\"hash_ids\":[1e9999999]}";

    assertThat(Trial.run(SettingTargets.traces(), row.getBytes(UTF_8))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"100e2147483647", "\"100e2147483647\"", "1e99999999999"})
  void aPriceWithAHugeExponentIsLeftOutOrRefused(String price) throws Exception {
    Trial.run(
        SettingTargets.prices(),
        new String(Seeds.file("prices.json"), UTF_8).replace("1.5e-06", price).getBytes(UTF_8));
  }

  @Test
  void aResultOfNothingButBadEntriesIsOneRejection() throws Exception {
    var found = new Found();
    String result = "{\"itls\":[],\"ttfts\":[" + "-1,".repeat(100_001) + "1]}";
    InputFiles.read(new ByteArrayInputStream(result.getBytes(UTF_8)), Found.OPTIONS, found);

    assertThat(found.rejections)
        .extracting(Rejection::reason)
        .containsExactly("The result has over 100000 bad requests, the limit.");
  }
}
