package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Outcome;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StencilTest {
  private static final List<String> TEXTS =
      List.of(
          "",
          " a",
          "Grüße",
          "\\\"",
          "\\\\",
          "\\n",
          "\\u00e9",
          "\\u00",
          "\\x",
          "\\",
          "a\nb",
          "\",\"x\":\"",
          "word".repeat(300));
  private static final List<String> NUMBERS =
      List.of("0", "07", "-1", "1.5", "2e3", "", "null", "\"3\"", "12345678901");

  @Test
  void anEventThatFitsReadsAsIfParsed() throws IOException {
    byte[] first = event("a", "9").getBytes(UTF_8);
    Stencil stencil = Stencil.of(first, 0, first.length, Json.MAPPER.readTree(json("a", "9")));

    for (String[] values : new String[][] {{"Grüße \\\"", "10"}, {"", "9"}, {"a", "9"}}) {
      byte[] read = ("..." + event(values[0], values[1]) + "data").getBytes(UTF_8);

      assertThat(stencil.match(read, 3)).isEqualTo(read.length - 4);
      assertThat(stencil.frame()).isEqualTo(Json.MAPPER.readTree(json(values[0], values[1])));
    }
  }

  /** No stencil is made of an event that comes in pieces, so single bytes give the true answer. */
  @Test
  void wholeEventsGiveWhatSingleBytesDo() {
    Random random = new Random(1);
    for (int round = 0; round < 150; round++) {
      byte[] stream = stream(random);
      boolean hideUsage = random.nextBoolean();
      Replay whole = new Replay(Replay.CHAT, Replay.REQUEST, 200, hideUsage);
      Replay single = new Replay(Replay.CHAT, Replay.REQUEST, 200, hideUsage);

      for (int at = 0, end; at < stream.length; at = end) {
        end = Math.min(stream.length, at + 1 + random.nextInt(1500));
        whole.read(Arrays.copyOfRange(stream, at, end));
      }
      for (byte next : stream) {
        single.read(new byte[] {next});
      }

      Outcome expected = single.outcome();
      assertThat(whole.outcome()).isEqualTo(expected);
      assertThat(whole.chunks()).isEqualTo(single.chunks());
      assertThat(whole.forCaller.toByteArray()).isEqualTo(single.forCaller.toByteArray());
    }
  }

  private static byte[] stream(Random random) {
    StringBuilder text = new StringBuilder();
    for (int token = 1; token <= 30; token++) {
      String content =
          random.nextInt(4) == 0 ? TEXTS.get(random.nextInt(TEXTS.size())) : "t" + token;
      String count =
          random.nextInt(20) == 0 ? NUMBERS.get(random.nextInt(NUMBERS.size())) : "" + 2 * token;
      text.append(event(content, count));
    }
    if (random.nextBoolean()) {
      text.append(
          Replay.event("{'choices':[],'usage':{'prompt_tokens':5,'completion_tokens':61}}"));
      text.append("data: [DONE]\n\n");
    }
    byte[] bytes =
        text.toString().replace("\n", random.nextBoolean() ? "\n" : "\r\n").getBytes(UTF_8);
    if (random.nextInt(3) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
    }
    return bytes;
  }

  private static String event(String content, String count) {
    return "data: " + json(content, count) + "\n\n";
  }

  private static String json(String content, String count) {
    return "{'id':'c', 'choices':[{'index':0,'delta':{'content': 'TEXT'}}],'usage':{'completion_tokens':COUNT}}"
        .replace('\'', '"')
        .replace("TEXT", content)
        .replace("COUNT", count);
  }
}
