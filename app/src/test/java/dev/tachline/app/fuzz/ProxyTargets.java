package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.Status;
import dev.tachline.gateway.dialect.Call;
import dev.tachline.gateway.dialect.Ending;
import dev.tachline.gateway.dialect.Reading;
import dev.tachline.gateway.dialect.ReplyReader;
import dev.tachline.gateway.dialect.RequestBody;
import dev.tachline.gateway.dialect.Route;
import dev.tachline.gateway.dialect.UsageAsk;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;

/** What the proxy reads. It refuses nothing: the caller and the server judge their own bytes. */
final class ProxyTargets {
  private static final Path STREAMS =
      Seeds.ROOT.resolve("ingest/gateway/src/test/resources/dev/tachline/gateway/dialect");
  private static final String CHAT = "/v1/chat/completions";
  private static final String GEMINI = "/v1beta/models/g:streamGenerateContent";
  private static final Map<String, String> PATHS =
      new TreeMap<>(
          Map.of(
              "anthropic",
              "/v1/messages",
              "gemini",
              GEMINI,
              "gemini-array",
              GEMINI,
              "llama-native",
              "/completion",
              "llama-timings",
              CHAT,
              "ollama",
              "/api/chat",
              "openai-chat",
              CHAT,
              "responses",
              "/v1/responses",
              "sglang-tool",
              CHAT,
              "vllm-two-choices",
              CHAT));
  private static final String TIMING = "queue;dur=1.5, prefill;desc=\"a, b\";dur=20, total;dur=30";

  private ProxyTargets() {}

  /** What the caller got, and what the proxy learnt. */
  private record Passage(String passed, List<String> chunks, Outcome outcome) {}

  /** An input has a line each for the path, the request and a timing header, and then the reply. */
  static Target replies() {
    List<byte[]> seeds = new ArrayList<>();
    PATHS.forEach(
        (name, path) -> {
          String request =
              name.startsWith("vllm")
                  ? "{\"stream\":true,\"n\":2,\"echo\":true,\"prompt\":[\"a\"]}"
                  : "{\"stream\":true}";
          byte[] head = (path + "\n" + request + "\n" + TIMING + "\n").getBytes(UTF_8);
          seeds.add(Seeds.joined(head, Seeds.read(STREAMS.resolve(name + ".txt"))));
        });
    return new Target(seeds, TextMutations::any, 4000, List.of(), ProxyTargets::reply);
  }

  /** The reply's compressed bytes are mutated too. */
  static Target codedReplies() {
    byte[] stream = Seeds.read(STREAMS.resolve("openai-chat.txt"));
    return new Target(
        List.of(
            Gzip.pack(stream),
            Seeds.joined(Gzip.pack(stream), Gzip.pack(stream)),
            deflated(stream)),
        (input, other, random) ->
            Gzip.begins(input)
                ? Gzip.mutate(input, stream, random)
                : ByteMutations.any(input, other, random),
        4000,
        List.of(),
        input -> {
          Call call = new RequestBody(route(CHAT), new byte[0], null).call();
          Map<String, String> headers =
              Map.of("Content-Encoding", Gzip.begins(input) ? "gzip" : "deflate");
          pass(call, headers, true, Seeds.trickle(input), input.length);
          Passage plain = pass(call, headers, false, new ByteArrayInputStream(input), input.length);
          return () -> assertThat(plain.passed()).isEqualTo(new String(input, ISO_8859_1));
        });
  }

  static Target requestBodies() {
    List<byte[]> seeds = new ArrayList<>(Seeds.lines("request-bodies.jsonl"));
    seeds.add(Gzip.pack(seeds.get(0)));
    return new Target(
        seeds,
        Gzip::mutate,
        200,
        List.of(),
        input -> {
          String coding = Gzip.begins(input) ? "gzip" : null;
          var body = new RequestBody(route(CHAT), input, coding);
          byte[] asking = body.asking(UsageAsk.RUNNING);
          return () -> {
            var changed = new RequestBody(route(CHAT), asking, coding);
            assertThat(changed.lacking(UsageAsk.RUNNING)).isEqualTo(UsageAsk.NOTHING);
            if (body.lacking(UsageAsk.RUNNING) == UsageAsk.NOTHING) {
              assertThat(asking).isEqualTo(input);
            } else {
              assertThat(changed.asksForUsage()).isTrue();
              assertThat(changed.call()).isEqualTo(body.call());
            }
            Reading.unanswered(body.call(), Status.CANCELLED, null, null, 0);
          };
        });
  }

  private static Target.Checks reply(byte[] input) throws IOException {
    String[] parts = (new String(input, ISO_8859_1) + "\n\n\n").split("\n", 4);
    Call call = new RequestBody(route(parts[0]), parts[1].getBytes(ISO_8859_1), null).call();
    String text = parts[3].substring(0, Math.max(0, parts[3].length() - 3));
    byte[] body = text.getBytes(ISO_8859_1);
    String type =
        text.startsWith("data") || text.startsWith("event")
            ? "text/event-stream"
            : "application/json";
    Map<String, String> headers = Map.of("Content-Type", type, "Server-Timing", parts[2]);
    Passage whole = pass(call, headers, false, new ByteArrayInputStream(body), body.length);
    return () -> {
      assertThat(whole.passed()).as("what the caller gets").isEqualTo(text);
      assertThat(pass(call, headers, false, Seeds.trickle(body), body.length))
          .as("read in small pieces")
          .isEqualTo(whole);
      Passage filtered = pass(call, headers, true, Seeds.trickle(body), body.length);
      assertThat(filtered.outcome()).as("with the usage hidden").isEqualTo(whole.outcome());
      assertThat(filtered.passed().length()).isLessThanOrEqualTo(body.length);
      Map<String, String> coded = new HashMap<>(headers);
      coded.put("Content-Encoding", "gzip");
      Passage packed = pass(call, coded, false, Seeds.trickle(Gzip.pack(body)), 64);
      assertThat(new Passage(text, packed.chunks(), packed.outcome()))
          .as("gzipped")
          .isEqualTo(whole);
      Downstream.check(
          List.of(
              new Event.End(
                  "r",
                  Seeds.NOW_MICROS,
                  whole.chunks().size(),
                  Attribution.NONE,
                  whole.outcome())));
    };
  }

  private static Passage pass(
      Call call, Map<String, String> headers, boolean hideUsage, InputStream reply, int readBytes)
      throws IOException {
    List<String> chunks = new ArrayList<>();
    var reader =
        new ReplyReader(
            call,
            200,
            headers.entrySet(),
            hideUsage,
            (nanos, tokens, answer) -> chunks.add(tokens + " " + answer));
    var passed = new ByteArrayOutputStream();
    byte[] buffer = new byte[readBytes + 1];
    for (int count = reply.read(buffer); count >= 0; count = reply.read(buffer)) {
      passed.writeBytes(reader.read(Arrays.copyOf(buffer, count), 50_000_000));
    }
    passed.writeBytes(reader.end(Ending.WHOLE));
    return new Passage(
        passed.toString(ISO_8859_1), chunks, reader.reading(Ending.WHOLE, 0, 60_000_000).outcome());
  }

  private static Route route(String path) {
    return Route.of("POST", path).or(() -> Route.of("POST", CHAT)).orElseThrow();
  }

  private static byte[] deflated(byte[] plain) {
    var packed = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
