package dev.tachline.gateway.read;

import static dev.tachline.gateway.read.Collected.NOW_MICROS;
import static dev.tachline.gateway.read.Collected.gzip;
import static dev.tachline.schemas.json.EventJson.MAX_EVENT_BYTES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventReaderTest {
  private static final String A = event("a");
  private static final String B = event("b");
  private static final String C = event("c");
  private static final String RICH =
      """
      {"type":"request", "request_id":"x\\"}{,", "time":1772445600,"model":"m",\
      "labels":{"v":"1"},"gaps_us":[10,20],"billable":true}""";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A\nB\nC",
        "\n\nA\r\n \t\r\nB\r\nC\r\n\r\n",
        "A\rB\rC\r",
        "ABC",
        "A,\nB,\nC,\n",
        "[A,B,C]",
        "[\n  A,\n  B,\n  C,\n]\n",
        "[A]\n[]\n[B]C",
        "[[A,B],[C]]",
        "\uFEFFA\n\uFEFFB\uFEFF[C]\032",
        "\036A\n\036B\n\036C\n"
      })
  void everyLayoutGivesTheSameEvents(String layout) throws IOException {
    for (Collected found : List.of(read(fill(layout)), read(fill(layout, true)))) {
      assertThat(found.ids()).containsExactly("a", "b", "c");
      assertThat(found.rejections).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eventsCarryTheirLineAndBytes(String newline) throws IOException {
    Collected found = read((A + "\n\n" + pretty("b") + "\n" + C).replace("\n", newline));

    assertThat(found.lines).containsExactly(1L, 3L, 12L);
    assertThat(found.texts).containsExactly(A, pretty("b").replace("\n", newline), C);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void encodingsAreToldWithOrWithoutAMark(String charset) throws IOException {
    for (String mark : List.of("", "\uFEFF")) {
      byte[] bytes = (mark + event("é😀") + "\r\n" + mark + B).getBytes(Charset.forName(charset));

      assertThat(read(bytes).ids()).containsExactly("é😀", "b");
      assertThat(read(gzip(bytes)).ids()).containsExactly("é😀", "b");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"X\nA\nB\nC\n", "A\nX\nB\nC\n", "A\r\nB\r\nX\r\nC", "A\nB\nC\nX"})
  void aLineCutOffAnywhereIsOneRejection(String layout) throws IOException {
    long line = layout.substring(0, layout.indexOf('X') + 1).lines().count();
    for (int length = 1; length < RICH.length(); length++) {
      String cut = RICH.substring(0, length);
      Collected found = read(fill(layout).replace("X", cut));

      assertThat(found.ids()).as(cut).containsExactly("a", "b", "c");
      assertThat(found.rejectedPieces()).containsExactly(line + ":" + cut);
      assertThat(found.rejections.get(0).fault()).isEqualTo(Fault.MALFORMED);
    }
  }

  @Test
  void twoCutLinesInARowAreTwoRejections() throws IOException {
    for (int first = 1; first < RICH.length(); first++) {
      for (int second = 1; second < RICH.length(); second++) {
        String cuts = RICH.substring(0, first) + "\n" + RICH.substring(0, second);
        Collected found = read(cuts + "\n" + A + "\n" + B);

        assertThat(found.ids()).as(cuts).containsExactly("a", "b");
        assertThat(found.rejections).as(cuts).extracting(Rejection::line).containsExactly(1L, 2L);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[A,X,B,C]", "[X, A, B, C]", "[\nA,\nB,\nX,\nC\n]", "[\n  A,\n  X,\n  B,\n  C\n]"})
  void anElementCutOffAnywhereIsOneRejection(String layout) throws IOException {
    for (int length = 1; length < RICH.length(); length++) {
      String cut = RICH.substring(0, length);
      Collected found = read(fill(layout).replace("X", cut));

      assertThat(found.ids()).as(cut).containsExactly("a", "b", "c");
      assertThat(found.rejections).as(cut).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"A\nX\nB\nC\n", "X\nA\nB\nC", "[\nA,\nX,\nB,\nC\n]", "[A,\nX,\nB, C]"})
  void aPrettyObjectCutOffAnywhereIsOneRejection(String layout) throws IOException {
    String whole = pretty("x");
    for (int length = 1; length < whole.length(); length++) {
      String cut = whole.substring(0, length);
      Collected found = read(fill(layout, true).replace("X", cut));

      assertThat(found.ids()).as(cut).containsExactly("a", "b", "c");
      assertThat(found.rejections).as(cut).hasSize(1);
    }
  }

  @Test
  void aPrettyObjectWithATypoIsKeptWhole() throws IOException {
    String broken = pretty("x").replace("\"start\",", "\"start");
    Collected found = read(pretty("a") + "\n" + broken + "\ngarbage\n" + pretty("b"));

    assertThat(found.ids()).containsExactly("a", "b");
    assertThat(found.rejectedPieces()).containsExactly("10:" + broken, "19:garbage");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "upstream connect error",
        "[INFO] ready, listening",
        "[2026-03-02 10:00:00] {\"type\":\"start\"}",
        "[1,2,3]",
        "[",
        "]",
        "}",
        ",",
        "42",
        "null",
        "\"text\"",
        "\"request_id\":\"x\",\"time\":1}",
        "{'type': 'start'}",
        "{\"a\":1 \"b\":[{\"c\":1},{\"d\":2}]}",
        "{}"
      })
  void anyOtherLineIsOneRejection(String garbage) throws IOException {
    Collected first = read(garbage + "\n" + A + "\n" + B);
    Collected later = read(A + "\n" + garbage + "\n" + B);

    assertThat(first.ids()).containsExactly("a", "b");
    assertThat(first.rejectedPieces()).containsExactly("1:" + garbage);
    assertThat(later.ids()).containsExactly("a", "b");
    assertThat(later.rejectedPieces()).containsExactly("2:" + garbage);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"42", "null", "\"a,{b\"", "[1,[2]]", "{\"a\":nope}", "{\"a\" 1}", "<oops>"})
  void anyOtherElementIsOneRejection(String element) throws IOException {
    for (String layout : List.of("[X,A,B]", "[A,X,B]", "[A,B,\nX\n]")) {
      Collected found = read(fill(layout).replace("X", element));

      assertThat(found.ids()).containsExactly("a", "b");
      assertThat(found.rejectedPieces()).singleElement().asString().endsWith(":" + element);
    }
  }

  @Test
  void invalidUtf8RejectsOnlyItsLine() throws IOException {
    byte[] bad = event("Müller").getBytes(ISO_8859_1);
    Collected found = read(join(bad, ("\n" + A).getBytes(UTF_8)));

    assertThat(found.ids()).containsExactly("a");
    assertThat(found.rejections.get(0).bytes()).isEqualTo(bad);
    assertThat(found.rejections.get(0).reason()).contains("UTF-8");
  }

  @Test
  void zerosLeftByACrashDoNotTakeTheNextEvent() throws IOException {
    Collected found = read(A + "\n" + "\0".repeat(100) + B + "\n" + C);

    assertThat(found.ids()).containsExactly("a", "b", "c");
    assertThat(found.rejections).hasSize(1);
  }

  @Test
  void noBytesBetweenLinesCanCostAnEvent() throws IOException {
    var random = new Random(7);
    String alphabet = "{}[]\",: \\a1\t";
    for (int round = 0; round < 20_000; round++) {
      String junk =
          random
              .ints(1 + random.nextInt(8), 0, alphabet.length())
              .mapToObj(at -> alphabet.substring(at, at + 1))
              .collect(Collectors.joining());

      assertThat(read(A + "\n" + junk + "\n" + B + "\n" + C).ids())
          .as(junk)
          .containsExactly("a", "b", "c");
    }
  }

  @Test
  void anArrayThatNeverClosesIsReported() throws IOException {
    Collected found = read("\n[" + A + "," + B + ",");

    assertThat(found.ids()).containsExactly("a", "b");
    assertThat(found.rejectedPieces()).containsExactly("2:[");
  }

  @Test
  void heartbeatsAreDroppedAndTheFutureIsRejected() throws IOException {
    String future = A.replace("1772445600", String.valueOf(NOW_MICROS + 3_600_000_001L));
    Collected found = read("{\"type\":\"heartbeat\"}\n" + future);

    assertThat(found.events).isEmpty();
    assertThat(found.rejections).extracting(Rejection::fault).containsExactly(Fault.FUTURE);
  }

  @Test
  void readsEveryGzipMemberFromASlowPipe() throws IOException {
    var first = new ByteArrayInputStream(gzip((A + "\n").getBytes(UTF_8)));
    var second = new ByteArrayInputStream(gzip(B.getBytes(UTF_8)));
    var found = new Collected();

    // Between the two, as in a pipe, nothing is available yet.
    EventReader.read(new SequenceInputStream(first, second), NOW_MICROS, found);

    assertThat(found.ids()).containsExactly("a", "b");
  }

  @Test
  void cutGzipKeepsWhatCameAndSaysSo() throws IOException {
    String lines =
        IntStream.range(0, 100).mapToObj(i -> event("r" + i) + "\n").collect(Collectors.joining());
    byte[] whole = gzip(lines.getBytes(UTF_8));
    int kept = 0;
    for (int length = 2; length < whole.length; length++) {
      Collected found = read(Arrays.copyOf(whole, length));

      assertThat(found.events.size()).isGreaterThanOrEqualTo(kept);
      assertThat(found.rejections).hasSize(1);
      assertThat(found.rejections.get(0).reason()).contains("The gzip data is");
      kept = found.events.size();
    }
    assertThat(kept).isEqualTo(100);
  }

  @Test
  void dataAfterTheGzipIsNotDroppedInSilence() throws IOException {
    Collected found = read(join(gzip(A.getBytes(UTF_8)), B.getBytes(UTF_8)));

    assertThat(found.ids()).containsExactly("a");
    assertThat(found.rejections).hasSize(1);
  }

  @Test
  void aFailingSourceIsNotTakenForDamage() throws IOException {
    var start = new ByteArrayInputStream(Arrays.copyOf(gzip(A.getBytes(UTF_8)), 20));
    var source =
        new SequenceInputStream(start, new BrokenInputStream(() -> new IOException("disk")));

    assertThatThrownBy(() -> EventReader.read(source, NOW_MICROS, new Collected()))
        .hasMessage("disk");
  }

  @Test
  void theCapCountsDecompressedBytes() throws IOException {
    byte[] bomb = gzip(" ".repeat(100_000).getBytes(UTF_8));

    EventReader.read(new ByteArrayInputStream(bomb), NOW_MICROS, 100_000, new Collected());
    assertThatThrownBy(
            () ->
                EventReader.read(
                    new ByteArrayInputStream(bomb), NOW_MICROS, 99_999, new Collected()))
        .isInstanceOf(InputTooLargeException.class);
  }

  @Test
  void aMillionChunksFitInOneEvent() throws IOException {
    Collected found =
        read(
            "{\"type\":\"tokens\",\"request_id\":\"r\",\"time\":1,\"index\":0,\"gaps_us\":["
                + "1000000, ".repeat(999_998)
                + "1],\"counts\":["
                + "10, ".repeat(999_999)
                + "1]}");

    assertThat(((Event.Tokens) found.events.get(0)).gapsMicros()).hasSize(999_999);
  }

  @Test
  void theSizeLimitIsExact() throws IOException {
    Collected found = read(padded(MAX_EVENT_BYTES) + "\n" + padded(MAX_EVENT_BYTES + 1) + "\n" + B);

    assertThat(found.ids()).containsExactly("a", "b");
    assertThat(found.rejections).extracting(Rejection::fault).containsExactly(Fault.TOO_LARGE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"A\nX\nB\n", "[A,\nX,B]"})
  void anOversizedEventKeepsOnlyItsBeginning(String layout) throws IOException {
    Collected found = read(fill(layout).replace("X", padded(60_000_000)));

    Rejection rejection = found.rejections.get(0);
    assertThat(found.ids()).containsExactly("a", "b");
    assertThat(found.rejections).hasSize(1);
    assertThat(rejection.line()).isEqualTo(2);
    assertThat(rejection.size()).isEqualTo(60_000_000);
    assertThat(rejection.bytes()).hasSize(512 * 1024).startsWith("{\"pad\":".getBytes(UTF_8));
  }

  @Test
  void anArrayOnOneLineMayBeLargerThanAnyEvent() throws IOException {
    // The open list swallows its neighbours up to the limit, and must then give them back.
    Collected found = read("[{\"gaps_us\":[1," + (padded(100_000) + ",").repeat(300) + B + "]");

    assertThat(found.events).hasSize(301);
    assertThat(found.rejectedPieces()).containsExactly("1:{\"gaps_us\":[1");
  }

  @Test
  void deepNestingIsRefusedByName() throws IOException {
    Collected found = read("{\"a\":".repeat(500_000) + "\n" + "{\"a\":[\n".repeat(20_000) + A);

    assertThat(found.ids()).containsExactly("a");
    assertThat(found.rejections).hasSize(20_001);
    assertThat(found.rejections.get(0).reason()).contains("64 levels");
  }

  private static String event(String id) {
    return "{\"type\":\"start\",\"request_id\":\"" + id + "\",\"time\":1772445600,\"model\":\"m\"}";
  }

  private static String padded(int bytes) {
    return "{\"pad\":\"" + "x".repeat(bytes - A.length() - 9) + "\"," + A.substring(1);
  }

  private static String pretty(String id) {
    return """
        {
          "type": "start",
          "request_id": "%s",
          "labels": {
            "v": "1"
          },
          "time": 1772445600,
          "model": "m"
        }"""
        .formatted(id);
  }

  private static String fill(String layout) {
    return fill(layout, false);
  }

  private static String fill(String layout, boolean pretty) {
    return layout
        .replace("A", pretty ? pretty("a") : A)
        .replace("B", pretty ? pretty("b") : B)
        .replace("C", pretty ? pretty("c") : C);
  }

  private static byte[] join(byte[] first, byte[] second) {
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(first);
    bytes.writeBytes(second);
    return bytes.toByteArray();
  }

  private static Collected read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private static Collected read(byte[] bytes) throws IOException {
    var found = new Collected();
    EventReader.read(new ByteArrayInputStream(bytes), NOW_MICROS, found);
    return found;
  }
}
