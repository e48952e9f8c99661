package dev.tachline.app.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.config.ApiKey;
import dev.tachline.sinks.Store;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every route, however it is written. */
class LimitsTest {
  private static final CountDownLatch RELEASE = new CountDownLatch(1);
  private static Vertx vertx;
  private static Store store;
  private static HttpCalls admin;

  @BeforeAll
  static void start(@TempDir Path folder) {
    vertx = Vertx.vertx();
    store = Store.open("jdbc:duckdb:" + folder.resolve("test.duckdb"));
    Router router = Router.router(vertx);
    List<ApiKey> keys =
        List.of(
            new ApiKey("ops", ApiKey.Role.ADMIN, null),
            new ApiKey("own", ApiKey.Role.TENANT, "a,b"));
    String endless = "SELECT count(*) FROM range(100000000000000) WHERE hash(range) = 1";
    new Routes(vertx, router, new Guard(keys, Set.of(), false, Duration.ofSeconds(1)))
        .add(
            List.of(
                route("/careless", call -> text("everyone's")),
                route("/list", call -> text(String.join("|", call.list("tenant")))),
                route("/endless", call -> text("" + store.read(sql -> sql.number(endless)))),
                route("/page", call -> Reply.text(Reply.HTML, "<style></style>")),
                route("/held", LimitsTest::held)));
    int port =
        vertx.createHttpServer().requestHandler(router).listen(0, "127.0.0.1").await().actualPort();
    admin = new HttpCalls("http://127.0.0.1:" + port, "ops");
  }

  @AfterAll
  static void stop() {
    RELEASE.countDown();
    vertx.close().await();
    store.close();
  }

  @Test
  void aRouteThatIgnoresTheTenantGivesItsKeyNothing() throws Exception {
    assertThat(admin.get("/careless").body()).isEqualTo("everyone's");
    HttpCalls.Answer answer = admin.as("own").get("/careless");
    assertThat(answer.status()).isEqualTo(500);
    assertThat(answer.body()).doesNotContain("everyone");
  }

  @Test
  void aCommaInATenantsNameOpensNoOtherTenant() throws Exception {
    assertThat(admin.as("own").get("/list").body()).isEqualTo("a,b");
  }

  @Test
  void aPrintablePageMayHaveStyleButNoScript() throws Exception {
    assertThat(admin.get("/page").headers().allValues("Content-Security-Policy"))
        .singleElement()
        .asString()
        .contains("default-src 'none'", "style-src 'unsafe-inline'")
        .doesNotContain("script-src");
  }

  @Test
  void aQueryIsStoppedWhenItsTimeIsUp() throws Exception {
    HttpCalls.Answer answer = admin.get("/endless");

    assertThat(answer.status()).isEqualTo(504);
    assertThat(answer.body()).contains("stopped after 1 s", "--query-timeout");
    assertThat(store.isAvailable()).isTrue();
  }

  @Test
  void theLineIsBoundedAndOneTenantGetsHalfOfIt() throws Exception {
    ExecutorService callers = Executors.newCachedThreadPool();
    List<Integer> statuses = new CopyOnWriteArrayList<>();
    try {
      // Two run and 32 wait.
      call(callers, admin.as("own"), 2 + 32 + 1, statuses);
      await().atMost(TachlineProcess.PATIENCE).until(() -> statuses.equals(List.of(429)));
      assertThat(admin.get("/list").status()).isEqualTo(200);

      call(callers, admin, 2 + 32 + 1, statuses);
      await().atMost(TachlineProcess.PATIENCE).until(() -> statuses.equals(List.of(429, 503)));
      assertThat(admin.get("/list").headers().firstValue("Retry-After")).isPresent();
    } finally {
      RELEASE.countDown();
      callers.shutdown();
    }
    await().atMost(TachlineProcess.PATIENCE).until(() -> statuses.size() == 70);
    assertThat(statuses.subList(2, 70)).containsOnly(200);
  }

  private static void call(
      ExecutorService callers, HttpCalls as, int times, List<Integer> statuses) {
    for (int i = 0; i < times; i++) {
      var unused = callers.submit(() -> statuses.add(as.get("/held").status()));
    }
  }

  private static Reply held(Call call) throws IOException {
    try {
      RELEASE.await();
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    return text("for " + call.text("tenant"));
  }

  private static Endpoint route(String path, Endpoint.Answer answer) {
    return Endpoint.get(path, Access.TENANTS, "").takes("tenant").answer(answer);
  }

  private static Reply text(String text) {
    return Reply.text("text/plain", text);
  }
}
