package dev.tachline.gateway.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinedEncodingsTest {
  private static final String ID = "é😀上";
  private static final String EVENT =
      "{\"type\":\"request\",\"request_id\":\"" + ID + "\",\"time\":1772445600,\"model\":\"m\"}";
  private static final int LINES = 1000;

  /** A star stands for a byte-order mark. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTF-8 UTF-16LE*",
        "UTF-8 UTF-16LE UTF-8",
        "UTF-8* UTF-16BE* UTF-8* UTF-16LE*",
        "UTF-16LE* UTF-16BE* UTF-16LE* UTF-8"
      })
  void joinedFilesKeepTheirEventsAndLines(String files) throws IOException {
    var joined = new ByteArrayOutputStream();
    int total = 0;
    for (String file : files.split(" ", -1)) {
      String text = (file.endsWith("*") ? "\uFEFF" : "") + (EVENT + "\r\n").repeat(LINES);
      joined.write(text.getBytes(Charset.forName(file.replace("*", ""))));
      total += LINES;
    }

    for (int bytesPerRead : new int[] {1, 7, Integer.MAX_VALUE}) {
      Collected found = read(joined.toByteArray(), bytesPerRead);

      assertThat(found.rejections).isEmpty();
      assertThat(found.ids()).isEqualTo(Collections.nCopies(total, ID));
      assertThat(found.lines).isEqualTo(LongStream.rangeClosed(1, total).boxed().toList());
    }
  }

  @Test
  void theFirstFileNeedsNoLastLineBreak() throws IOException {
    var joined = new ByteArrayOutputStream();
    joined.write(EVENT.getBytes(UTF_8));
    joined.write((EVENT + "\r\n").getBytes(UTF_16LE));

    assertThat(read(joined.toByteArray(), 100).ids()).containsExactly(ID, ID);
  }

  @Test
  void strayBytesThatLookLikeAMarkCostOnlyTheirLine() throws IOException {
    var joined = new ByteArrayOutputStream();
    joined.write((EVENT + "\n").getBytes(UTF_8));
    joined.write("ÿþ junk\n".getBytes(ISO_8859_1));
    joined.write(EVENT.getBytes(UTF_8));

    Collected found = read(joined.toByteArray(), 100);

    assertThat(found.ids()).containsExactly(ID, ID);
    assertThat(found.rejections).hasSize(1);
  }

  private static Collected read(byte[] bytes, int bytesPerRead) throws IOException {
    var trickle =
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, bytesPerRead));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };
    var found = new Collected();
    EventReader.read(trickle, Collected.NOW_MICROS, found);
    return found;
  }
}
