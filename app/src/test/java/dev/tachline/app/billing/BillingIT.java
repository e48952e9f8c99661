package dev.tachline.app.billing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.Main;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A month of billing as finance goes through it: on a running server, then on its folder. */
@Tag("slow")
class BillingIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CONFIG =
      """
      billing: {time_zone: Europe/Berlin, issuer: Example GmbH, number_prefix: EX-}
      prices:
        currency: EUR
        rules:
          - {name: list, match: {model: "MODEL"}, per_million: {input: RATE, output: 10}}
      auth:
        keys:
          - {key: ops, role: admin}
          - {key: own, role: tenant, tenant: acme}
      """;

  @TempDir Path folder;
  private List<String> where = List.of();

  private record Run(int exitCode, String out, String err) {
    JsonNode json() throws IOException {
      assertThat(exitCode).as(err).isZero();
      return JSON.readTree(out);
    }

    List<String> totals() throws IOException {
      List<String> totals = new ArrayList<>();
      for (JsonNode invoice : json().path("invoices")) {
        totals.add(invoice.path("tenant").asText() + " " + invoice.path("total").asText());
      }
      return totals;
    }
  }

  @Test
  void aMonthIsDraftedClosedAndCorrected() throws Exception {
    String closed;
    try (TachlineProcess server =
        TachlineProcess.start(
            folder,
            "serve",
            "--port",
            "0",
            "--kafka-port",
            "0",
            "--data-dir",
            "data",
            "--config",
            config("llama", "2"))) {
      HttpCalls admin = server.awaitReady().as("ops");
      where = List.of("--url", admin.url(), "--key", "ops");
      send(
          admin,
          3,
          event("a", "acme", "llama", "2026-02-28T23:30:00Z"),
          event("b", "../<script>", "llama", "2026-03-10T10:00:00Z"),
          event("c", "acme", "qwen", "2026-03-10T10:00:00Z"));
      closed = closeMarch();
      checkTenantKey(admin.as("own"));
      send(admin, 4, event("late", "acme", "llama", "2026-03-11T10:00:00Z"));

      assertThat(run("invoice --month 2026-04 --json").totals()).containsExactly("acme 2.10");
      assertThat(run("invoice --month 2026-03 --json").out()).isEqualTo(closed);
      where = List.of("--data-dir", folder.resolve("data").toString());
      assertThat(run("invoice --month 2026-03").err()).contains("use --url");
      assertThat(server.terminate()).isZero();
    }
    correctPrices(closed);
  }

  private String closeMarch() throws IOException {
    assertThat(run("invoice --month 2026-03 --json").totals())
        .containsExactly("../<script> 2.10", "acme 2.10");
    assertThat(run("credit --tenant acme --month 2026-03 --amount 0.5 --reason Outage").out())
        .contains("0.50 EUR");
    Run refused = run("invoice --month 2026-03 --close --allow-lag");
    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains("model qwen", "--allow-unpriced");

    Run closed = run("invoice --month 2026-03 --close --allow-lag --allow-unpriced --json");

    assertThat(closed.totals()).containsExactly("../<script> 2.10", "acme 1.60");
    assertThat(run("invoice --month 2026-03 --tenant acme --line 1").out().lines().skip(1))
        .containsExactly(
            "EX-000002,1,acme,a,2026-02-28T23:30:01Z,llama,ok,false,list,,input,1000000,2,2,EUR");
    assertThat(run("invoice --list").out()).containsSubsequence("EX-000002", "EX-000001");
    return closed.out();
  }

  private static void checkTenantKey(HttpCalls tenant) throws Exception {
    for (String route :
        List.of(
            "usage?",
            "invoices?month=2026-03",
            "invoices?month=2026-03&format=html",
            "invoices/closed?",
            "invoices/requests?month=2026-03",
            "credits?",
            "report?month=2026-03")) {
      assertThat(tenant.get("/api/v1/" + route).body())
          .as(route)
          .contains("acme")
          .doesNotContain("../");
      assertThat(tenant.get("/api/v1/" + route + "&tenant=other").status())
          .as(route)
          .isEqualTo(403);
    }
    for (String route :
        List.of("invoices/close?month=2026-04", "credits?amount=1", "credits/withdraw?id=1")) {
      assertThat(tenant.post("/api/v1/" + route, "").status()).as(route).isEqualTo(403);
    }
    assertThat(
            tenant
                .as("ops")
                .post("/api/v1/invoices/close?month=2026-04", "{\"tenant\":\"acme\"}")
                .status())
        .isEqualTo(400);
  }

  private void correctPrices(String closed) throws IOException {
    String corrected = config("*", "3");
    Run preview = run("invoice --month 2026-04 --json", "--config", corrected);

    // The late request, and the one that had no price.
    assertThat(preview.totals()).containsExactly("acme 6.20");
    assertThat(preview.err()).contains("preview");
    assertThat(run("invoice --month 2026-04 --close", "--config", corrected).err())
        .contains("pass --reprice");
    assertThat(run("invoice --month 2026-04 --json").totals()).containsExactly("acme 2.10");

    Run april = run("invoice --month 2026-04 --json --reprice", "--config", corrected);
    assertThat(april.totals()).containsExactly("acme 6.20");
    assertThat(april.err()).contains("rules changed: list", "Re-priced 2 requests");
    assertThat(run("invoice --month 2026-03 --json").out()).isEqualTo(closed);
    assertThat(
            run("report --month 2026-03 --tenant acme --json")
                .json()
                .at("/tenants/0/current/costs/0/amount")
                .asText())
        .isEqualTo("8.3");
    Path files = folder.resolve("invoices");
    assertThat(
            run("invoice --month 2026-03 --format html", "--out-dir", files.toString())
                .out()
                .lines()
                .map(Path::of))
        .hasSize(2)
        .allSatisfy(file -> assertThat(file).hasParent(files).isNotEmptyFile());
    for (String mistake :
        List.of(
            "invoice",
            "invoice --month 2026-13",
            "invoice --month 2026-03 --final",
            "invoice --month 2026-03 --tenant=",
            "invoice --month 2026-03 --allow-lag",
            "report --from 2026-02-30",
            "report --format pdf",
            "credit --tenant acme")) {
      assertThat(run(mistake).exitCode()).as(mistake).isEqualTo(2);
    }
  }

  private String config(String model, String rate) throws IOException {
    return Files.writeString(
            folder.resolve(rate + ".yaml"), CONFIG.replace("MODEL", model).replace("RATE", rate))
        .toString();
  }

  private static String event(String id, String tenant, String model, String time) {
    return JSON.createObjectNode()
        .put("type", "request")
        .put("request_id", id)
        .put("tenant", tenant)
        .put("model", model)
        .put("time", time)
        .put("ttft_us", 100_000)
        .put("e2e_us", 1_000_000)
        .put("input_tokens", 1_000_000)
        .put("output_tokens", 10_000)
        .toString();
  }

  private static void send(HttpCalls server, int requestsInAll, String... events) throws Exception {
    assertThat(server.post("/v1/events", String.join("\n", events)).status()).isEqualTo(202);
    await()
        .atMost(TachlineProcess.PATIENCE)
        .until(
            () ->
                server.get("/api/v1/usage").json().findValues("requests").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum()
                    == requestsInAll);
  }

  private Run run(String words, String... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args =
        Stream.of(List.of(words.split(" ", -1)), List.of(more), where)
            .flatMap(List::stream)
            .toArray(String[]::new);
    int exitCode = Main.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Run(exitCode, out.toString(), err.toString());
  }
}
