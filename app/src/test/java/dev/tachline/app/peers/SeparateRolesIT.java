package dev.tachline.app.peers;

import static dev.tachline.app.peers.Installation.ROLES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.access.Outcome;
import dev.tachline.app.broker.SecureBroker;
import dev.tachline.app.services.TestDatabase;
import dev.tachline.config.ConfigLoader;
import dev.tachline.topics.Grant;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Four processes, each logged in over TLS with just the ACLs that {@code tachline topics} gives it.
 */
@Tag("peers")
class SeparateRolesIT {
  /** Every request below takes 2 s and has a million input tokens, so it costs the price. */
  private static final String CONFIG =
      """
      window: 1s
      slos: [{name: chat, targets: {e2e: %s}}]
      prices: {rules: [{per_million: {input: %d, output: 0}}]}
      auth: {keys: [{role: admin, key: "${file:key}"}]}
      alerts:
        budgets: [{tenant: acme, monthly: 1}]
        webhooks: [{name: ops, url: "http://127.0.0.1:%d/"}]
      """;

  private final List<String> delivered = new CopyOnWriteArrayList<>();
  private final Instant began = Instant.now();
  @TempDir Path folder;
  private Installation site;
  private HttpServer webhook;
  private String key = "first-s3cret";

  @BeforeEach
  void startServices() throws Exception {
    site = new Installation(folder);
    webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.createContext(
        "/",
        call -> {
          delivered.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
          call.sendResponseHeaders(204, -1);
          call.close();
        });
    webhook.start();
    site.startServices();
    Files.writeString(folder.resolve("key"), key);
    for (String role : ROLES) {
      site.configure(role, config("5s", 2));
    }
  }

  @AfterEach
  void stop() throws Exception {
    webhook.stop(0);
    site.stop();
  }

  /** Each step begins where the one before it ended. */
  @Test
  void anInstallationIsSetUpRunsAndIsReconfigured() throws Exception {
    checkNamesWhatIsMissingUntilTopicsHasMadeIt();
    eventsGoFromOneProcessToTheNextAndAnAlertIsDelivered();
    processesThatReloadAtDifferentMomentsAndACrashBillEachRequestOnce();
    aBadFileLeavesTheOldKeyInForceAndAGoodOneRevokesIt();
    theApiAloneReplaysADeadLetter();
    noCallWasRefusedAndNoSecretWasShown();
    aTopologyThatWaitsForTheRegistryIsNotReady();
  }

  private void checkNamesWhatIsMissingUntilTopicsHasMadeIt() throws Exception {
    Path admin = site.configure("admin", "");
    String login = Files.readString(admin);
    Files.writeString(admin, login.replace(SecureBroker.PASSWORD, "wrong-s3cret"));
    assertFailed(site.check("admin", "ingest"), "refused the login");
    Files.writeString(admin, login.replaceFirst(", ssl.truststore.type.*'", ""));
    assertFailed(site.check("admin", "ingest"), "failed the TLS handshake");
    Files.writeString(admin, login);
    assertFailed(site.check("ingest", "ingest"), "can neither see nor create tachline.events");
    assertThat(site.check("admin", "streams,sinks").out())
        .contains("0 of 15 exist", "has 0 of the 8 schemas", "A start creates the tables");
    assertThat(
            site.broker
                .admin()
                .listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get())
        .isEmpty();

    assertThat(site.topics("--create", "--create-acls").err())
        .contains("Topics created: 15.", "ACLs granted");
    assertThat(site.topics("--create").err())
        .isEqualToIgnoringNewLines("Topics created: 0. Already there: 15.");

    for (String role : ROLES) {
      Outcome run = site.check(role, role);
      assertThat(run.exitCode()).as(run.out()).isZero();
      assertThat(run.out()).contains("No ACL of the " + role, "has 0 of the 8 schemas");
    }
    assertFailed(
        site.check("api", "streams"),
        "Read on the topic tachline.events",
        "Read on the group",
        "Write on the transactional id");
    theOwnerOfAllTopicsIsToldOfTheGroup();
    assertThat(site.broker.denials()).isNotEmpty();
    site.broker.denials().clear();
  }

  private void theOwnerOfAllTopicsIsToldOfTheGroup() throws Exception {
    var topics = new ResourcePattern(ResourceType.TOPIC, "tachline.", PatternType.PREFIXED);
    List<AclBinding> all =
        new Grant(topics, List.of(AclOperation.ALL)).bindingsFor("User:tachline-owner");
    site.broker.admin().createAcls(all).all().get();
    site.configure("owner", "");

    eventually(
        () -> assertFailed(site.check("owner", "streams"), "streams role lacks Read on the group"));
  }

  private void eventsGoFromOneProcessToTheNextAndAnAlertIsDelivered() throws Exception {
    for (String role : ROLES) {
      site.start(role);
    }
    for (String role : ROLES) {
      site.process(role).awaitReady();
    }
    assertThat(at("api").post("/v1/events", whole("a", began)).status()).isEqualTo(404);
    assertThat(at("ingest").get("/api/v1/summary").status()).isEqualTo(404);

    post(start("open"), start("a"), end("a"), end("a"), whole("b", Instant.now()));

    awaitTotals(2, 2, "4");
    eventually(() -> assertThat(delivered).anyMatch(body -> body.contains("budget_exceeded")));
    eventually(
        () -> assertThat(at("api").get("/api/v1/alerts").body()).contains("budget_exceeded"));
    assertThat(at("api").get("/api/v1/routing").status()).isEqualTo(200);
    assertThat(site.check("sinks", "sinks").out())
        .contains("8 of the 8 schemas", "holds Tachline's tables");
  }

  private void processesThatReloadAtDifferentMomentsAndACrashBillEachRequestOnce()
      throws Exception {
    reload("streams");
    post(end("open"));
    // The new SLO has judged it, and the store still has the old price.
    awaitTotals(3, 2, "6");
    site.configure("admin", config("1s", 5));
    assertThat(site.check("admin", "sinks").out()).contains("It holds other prices");

    site.start("streams");
    reload("sinks");
    awaitTotals(3, 2, "15");
    reload("api");
    post(whole("b", Instant.now()), whole("c", Instant.now()));

    awaitTotals(4, 2, "20");
    assertThat(at("api").get("/api/v1/requests/c").json().at("/slo/targets_ms/e2e").asInt())
        .isEqualTo(1000);
    assertThat(status("streams").path("digest"))
        .isEqualTo(status("api").path("digest"))
        .isNotEqualTo(status("ingest").path("digest"));
  }

  private void aBadFileLeavesTheOldKeyInForceAndAGoodOneRevokesIt() throws Exception {
    HttpCalls old = at("ingest");
    site.configure("ingest", "auth: {keys: [");
    eventually(() -> assertThat(status("ingest").path("state").asText()).isEqualTo("rejected"));
    assertThat(old.get("/readyz").status()).isEqualTo(200);
    assertThat(old.get("/metrics").body())
        .contains("tachline_config_last_reload_successful 0", "tachline_ready 1");
    assertThat(site.process("ingest").err()).contains("The earlier configuration stays in force");

    key = "second-s3cret";
    Files.writeString(folder.resolve("key"), key);
    site.configure("ingest", config("1s", 5) + "labels: [gpu]");

    for (String role : ROLES) {
      eventually(() -> assertThat(at(role).get("/api/v1/status").status()).isEqualTo(200));
    }
    assertThat(old.post("/v1/events", whole("d", began)).status()).isEqualTo(401);
    eventually(
        () -> assertThat(status("ingest").path("restart_required")).hasToString("[\"labels\"]"));
  }

  private void theApiAloneReplaysADeadLetter() throws Exception {
    // On a busy machine, an event that was sent too early can arrive in time.
    int ahead = 2;
    while (at("ingest")
            .post("/v1/events", whole("early-" + ahead, Instant.now().plusSeconds(3600 + ahead)))
            .status()
        == 202) {
      ahead *= 2;
    }
    String id = "early-" + ahead;

    eventually(
        () -> {
          at("api").post("/api/v1/dead-letters/replay?replayed=false", "");
          assertThat(
                  at("api").get("/api/v1/dead-letters?replayed=true").json().path("dead_letters"))
              .hasSize(1);
        });
    eventually(() -> assertThat(at("api").get("/api/v1/requests/" + id).status()).isEqualTo(200));
  }

  private void noCallWasRefusedAndNoSecretWasShown() throws Exception {
    TopicPartition partials = new TopicPartition("tachline.internal.partials", 0);
    eventually(
        () ->
            assertThat(
                    site.broker
                        .admin()
                        .listOffsets(Map.of(partials, OffsetSpec.earliest()))
                        .partitionResult(partials)
                        .get()
                        .offset())
                .as("trimmed by the streams role")
                .isPositive());

    assertThat(site.broker.denials()).isEmpty();
    for (String role : ROLES) {
      assertThat(
              site.process(role).err()
                  + Files.readString(folder.resolve(role).resolve("diagnostics.log")))
          .doesNotContain("s3cret", TestDatabase.PASSWORD);
    }
  }

  private void aTopologyThatWaitsForTheRegistryIsNotReady() throws Exception {
    site.apicurio.close();
    Map<String, Object> settings =
        new HashMap<>(ConfigLoader.load(folder.resolve("ingest.yaml"), Map.of()).kafka().client());
    settings.put("bootstrap.servers", site.broker.address());
    byte[] unknownSchema = {0, 0, 0, 99, 99, 0};
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      producer.send(new ProducerRecord<>("tachline.events", unknownSchema)).get();
    }

    eventually(
        () ->
            assertThat(at("streams").get("/readyz").body())
                .contains("waits for the schema registry"));
    assertThat(at("streams").get("/readyz").status()).isEqualTo(503);
    assertThat(at("ingest").get("/readyz").status()).isEqualTo(200);
  }

  private String config(String e2e, int price) {
    return CONFIG.formatted(e2e, price, webhook.getAddress().getPort());
  }

  private void reload(String role) throws IOException {
    site.configure(role, config("1s", 5));
    site.process(role).awaitOnStderr("Now in force: slos, prices.rules.");
  }

  private HttpCalls at(String role) throws IOException {
    return site.process(role).awaitReady().as(key);
  }

  private JsonNode status(String role) throws Exception {
    return at(role).get("/api/v1/status").json().path("config");
  }

  private void post(String... events) throws Exception {
    assertThat(at("ingest").post("/v1/events", String.join("\n", events)).status()).isEqualTo(202);
  }

  /** The windows and the ledger must agree. */
  private void awaitTotals(int requests, int good, String cost) {
    eventually(
        () -> {
          JsonNode total = at("api").get("/api/v1/summary?group_by=none").json().at("/groups/0");
          assertThat(total.at("/requests/total").asInt()).isEqualTo(requests);
          assertThat(total.at("/goodput/good").asInt()).isEqualTo(good);
          assertThat(total.at("/cost/amount").asText()).isEqualTo(cost);
          List<String> ledger = at("api").get("/api/v1/usage").json().findValuesAsText("cost");
          assertThat(ledger.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add))
              .isEqualByComparingTo(cost);
        });
  }

  private String start(String id) {
    return event("start", id, began, "'model':'m','tenant':'acme','input_tokens':1000000");
  }

  private String end(String id) {
    return event("end", id, began.plusSeconds(2), "'chunks':0,'output_tokens':0");
  }

  private static String whole(String id, Instant time) {
    return event(
        "request",
        id,
        time,
        "'model':'m','tenant':'acme','input_tokens':1000000,'output_tokens':0,'e2e_us':2000000");
  }

  private static String event(String type, String id, Instant time, String fields) {
    return "{'type':'%s','request_id':'%s','time':'%s',%s}"
        .formatted(type, id, time, fields)
        .replace('\'', '"');
  }

  private static void assertFailed(Outcome run, String... reasons) {
    assertThat(run.out()).contains(reasons).doesNotContain("s3cret", TestDatabase.PASSWORD);
    assertThat(run.exitCode()).isEqualTo(1);
  }

  private static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(TachlineProcess.PATIENCE)
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(assertion);
  }
}
