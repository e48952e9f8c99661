package dev.tachline.app.fuzz;

import static dev.tachline.app.fuzz.EventTargets.sound;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tachline.app.TachlineProcess;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.policy.Policy;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that need no broker, each in a process with a heap of 64 MiB. */
@Tag("slow")
class SmallHeapIT {
  private static final String TOKEN = "data: {\"choices\":[{\"text\":\"a\"}]}\n\n";
  private static final String REQUEST = "{\"model\":\"%s\",\"stream\":true,\"prompt\":\"";

  @TempDir Path folder;

  @Test
  void analyzeRefusesEachBombAndCountsItsNeighbours() throws Exception {
    String start = "{\"type\":\"request\",\"request_id\":\"big\",\"time\":1,\"model\":\"m\",";
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put("line.gz", Bombs.between(sound("a"), "x", 512, "\n" + sound("b")));
    files.put("nested.gz", Bombs.nested());
    files.put("header.gz", Bombs.endlessHeader());
    files.put("flood.gz", Bombs.between(sound("c"), "1\n", 1024, ""));
    files.put("gaps.gz", Bombs.between(start + "\"gaps_us\":[", "0,", 12, "0]}\n" + sound("d")));
    files.put("text.gz", Bombs.between(start + "\"tenant\":\"", "t", 12, "\"}\n" + sound("e")));
    files.put("far.jsonl", (sound("f") + Bombs.farPositions() + sound("g")).getBytes(UTF_8));
    List<String> args = new ArrayList<>(List.of("analyze", "--json"));
    for (var file : files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    // Only the first hundred rejections are all shown.
    files.keySet().stream().sorted(Comparator.comparing("flood.gz"::equals)).forEach(args::add);

    try (var analyze = start("64m", folder, args.toArray(String[]::new))) {
      assertThat(analyze.awaitExit()).isEqualTo(1);
      assertThat(analyze.err())
          .contains(
              "line.gz:2: The event has 536870912 bytes. The limit is 16777216",
              "nested.gz: It looks like a gzip bomb",
              "header.gz:1: The gzip data is damaged.",
              "flood.gz: It looks like a gzip bomb",
              "gaps.gz:1: gaps_us passes the limit of 4000000 chunks",
              "text.gz:1: tenant holds a text of over 1048576 characters.",
              "far.jsonl:2: index (2000000000) is over the limit",
              "far.jsonl:3: chunks (2000000000) is over the limit");
      assertThat(new ObjectMapper().readTree(analyze.out()).at("/groups/0/requests/ok").asInt())
          .isEqualTo(7);
    }
  }

  @Test
  void theProxyPassesBombsOnUnreadAndTimesTheNextRequest() throws Exception {
    byte[] replyBomb = Bombs.between(TOKEN + "data: ", "x", 2048, "");
    byte[] requestBomb = Bombs.between(REQUEST.formatted("packed"), "p", 1024, "\"}");
    HttpServer upstream =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    upstream.createContext("/bomb", call -> answer(call, "gzip", replyBomb));
    upstream.createContext(
        "/v1", call -> answer(call, "identity", (TOKEN + "data: [DONE]\n\n").getBytes(UTF_8)));
    upstream.start();
    String url = "http://127.0.0.1:" + upstream.getAddress().getPort();

    try (var proxy =
        start("64m", folder, "proxy", "--port=0", "--upstream=" + url, "--out=events.jsonl")) {
      var caller = new Poster(proxy.awaitReady().url());
      String ownUsage = "\",\"stream_options\":{\"include_usage\":true}}";
      assertThat(
              caller
                  .post(
                      "/bomb/completions", (REQUEST.formatted("passed") + ownUsage).getBytes(UTF_8))
                  .body()
                  .getBytes(ISO_8859_1))
          .isEqualTo(replyBomb);
      caller.post("/bomb/completions", (REQUEST.formatted("filtered") + "\"}").getBytes(UTF_8));
      assertThat(caller.post("/v1/completions", requestBomb).body()).startsWith(TOKEN);
      assertThat(
              caller
                  .post("/v1/completions", (REQUEST.formatted("next") + "\"}").getBytes(UTF_8))
                  .body())
          .startsWith(TOKEN);
      assertThat(proxy.terminate()).isZero();
      assertThat(proxy.err()).doesNotContain("OutOfMemory");
    } finally {
      upstream.stop(0);
    }

    Map<String, String> endings = new HashMap<>();
    var assembler =
        new BatchAssembler(
            Policy.DEFAULT,
            record ->
                endings.put(
                    record.identity().model(), record.status().key() + " " + record.errorType()));
    Files.readAllLines(folder.resolve("events.jsonl"))
        .forEach(line -> assembler.accept(EventJson.parse(line.getBytes(UTF_8))));
    assertThat(endings)
        .isEqualTo(
            Map.of(
                "passed",
                "error compression_bomb",
                "filtered",
                "error compression_bomb",
                "packed",
                "ok null",
                "next",
                "ok null"));
  }

  static TachlineProcess start(String heap, Path folder, String... args) throws IOException {
    return TachlineProcess.java(
        folder, Map.of(), List.of("-Xmx" + heap, "-jar", System.getProperty("tachline.jar")), args);
  }

  private static void answer(HttpExchange call, String coding, byte[] body) throws IOException {
    try (call) {
      call.getRequestBody().readAllBytes();
      call.getResponseHeaders().add("Content-Type", "text/event-stream");
      call.getResponseHeaders().add("Content-Encoding", coding);
      call.sendResponseHeaders(200, 0);
      call.getResponseBody().write(body);
    }
  }
}
