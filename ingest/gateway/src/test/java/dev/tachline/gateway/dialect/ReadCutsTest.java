package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.Status;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is learnt, and what the caller gets, depend on nothing but the stream's content. */
class ReadCutsTest {
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
  private static final long SEED = 20_260_302;

  @ParameterizedTest
  @EnumSource
  void aCutAtAnyOffsetChangesNothing(Sample sample) throws IOException {
    for (String lineEnd : LINE_ENDS) {
      for (String coding :
          lineEnd.equals("\r\n") ? List.of("identity", "gzip") : List.of("identity")) {
        byte[] sent = encode(sample.text().replace("\n", lineEnd), coding);
        for (int cut = 0; cut <= sent.length; cut++) {
          check(sample, lineEnd, coding, sent, new int[] {cut});
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void manyCutsChangeNothing(Sample sample) throws IOException {
    Random random = new Random(SEED);
    for (String lineEnd : LINE_ENDS) {
      for (String coding : List.of("identity", "gzip", "deflate")) {
        byte[] sent = encode(sample.text().replace("\n", lineEnd), coding);
        check(sample, lineEnd, coding, sent, IntStream.range(0, sent.length).toArray());
        for (int run = 0; run < 10; run++) {
          int[] cuts = random.ints(1 + random.nextInt(40), 0, sent.length).sorted().toArray();
          check(sample, lineEnd, coding, sent, cuts);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStreamThatBreaksOffAnywhereBeforeItsAnswerEndsIsAnError(Sample sample) {
    byte[] sent = sample.text().getBytes(UTF_8);
    for (int length = 0; length < sent.length / 2; length++) {
      for (Ending ending : List.of(Ending.WHOLE, Ending.UPSTREAM_BROKE)) {
        Replay replay = Replay.of(sample.path, "Content-Type: text/event-stream");

        Outcome outcome = replay.read(Arrays.copyOf(sent, length)).end(ending).outcome();

        assertThat(outcome.status()).as("%s after %d", ending, length).isEqualTo(Status.ERROR);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void damageNeverThrowsOrChangesTheCallersBytes(Sample sample) throws IOException {
    Random random = new Random(SEED);
    byte[] alphabet = "{}[]\",:\\\n-9e\u00ff".getBytes(UTF_8);
    for (int run = 0; run < 300; run++) {
      String coding = run % 10 == 0 ? "gzip" : "identity";
      byte[] sent = encode(sample.text(), coding);
      random
          .ints(3, 0, sent.length)
          .forEach(at -> sent[at] = alphabet[random.nextInt(alphabet.length)]);
      Replay replay = Replay.of(sample.path, "Content-Encoding: " + coding).read(sent);

      assertThat(replay.outcome().tokens().input()).isNotNull();
      assertThat(replay.forCaller.toByteArray()).isEqualTo(sent);
    }
  }

  private static void check(Sample sample, String lineEnd, String coding, byte[] sent, int[] cuts)
      throws IOException {
    boolean hideUsage = sample.path.equals(Replay.CHAT);
    Replay replay =
        new Replay(sample.path, Replay.REQUEST, 200, hideUsage, "Content-Encoding: " + coding);
    int from = 0;
    for (int cut : cuts) {
      replay.read(Arrays.copyOfRange(sent, from, cut));
      from = cut;
    }
    Outcome outcome = replay.read(Arrays.copyOfRange(sent, from, sent.length)).outcome();

    String withoutUsage = sample.text().replaceFirst("data: \\{\"choices\":\\[],\"usage.*\n\n", "");
    String got = decode(replay.forCaller.toByteArray(), coding);
    assertThat(
            List.of(outcome.status(), outcome.estimated(), outcome.tokens(), replay.chunks(), got))
        .as(() -> coding + " cut at " + Arrays.toString(cuts))
        .isEqualTo(
            List.of(
                Status.OK,
                false,
                sample.tokens,
                sample.chunks,
                withoutUsage.replace("\n", lineEnd)));
  }

  static byte[] encode(String text, String coding) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (coding) {
          case "gzip" -> new GZIPOutputStream(bytes);
          case "deflate" -> new DeflaterOutputStream(bytes);
          default -> bytes;
        }) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static String decode(byte[] bytes, String coding) throws IOException {
    InputStream raw = new ByteArrayInputStream(bytes);
    try (InputStream in =
        switch (coding) {
          case "gzip" -> new GZIPInputStream(raw);
          case "deflate" -> new InflaterInputStream(raw);
          default -> raw;
        }) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
