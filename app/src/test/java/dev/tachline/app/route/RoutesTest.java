package dev.tachline.app.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.cli.ServerClient;
import dev.tachline.config.ApiKey;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
  private static Vertx vertx;
  private static HttpCalls admin;

  @BeforeAll
  static void start() {
    vertx = Vertx.vertx();
    Router router = Router.router(vertx);
    List<ApiKey> keys =
        List.of(
            new ApiKey("ops", ApiKey.Role.ADMIN, null),
            new ApiKey("own", ApiKey.Role.TENANT, "acme"));
    new Routes(vertx, router, Guard.onLoopback(keys))
        .add(
            List.of(
                Endpoint.get("/api/things/{id}", Access.TENANTS, "")
                    .takes("tenant")
                    .answer(call -> text(call.text("tenant") + " " + call.pathValue("id"))),
                Endpoint.get("/api/things/secret", Access.ADMINS, "")
                    .answer(call -> text("secret")),
                Endpoint.post("/api/sum", Access.ADMINS, "")
                    .answer(call -> text(call.jsonBody().path("amount").asText())),
                Endpoint.get("/api/stream", Access.ADMINS, "")
                    .takes("limit", "fail")
                    .answer(RoutesTest::stream)));
    router.get("/undeclared").handler(exchange -> exchange.end("undeclared"));
    int port =
        vertx.createHttpServer().requestHandler(router).listen(0, "127.0.0.1").await().actualPort();
    admin = new HttpCalls("http://127.0.0.1:" + port, "ops");
  }

  @AfterAll
  static void stop() {
    vertx.close().await();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/b", "/", "..", "a//../b/", "a+b c", "100%", "?x=1#y;z", "é\n😀"})
  void anIdMayBeAnyText(String id) throws Exception {
    assertThat(admin.get("/api/things/" + ServerClient.escape(id)).body()).isEqualTo("null " + id);
  }

  @ParameterizedTest
  @CsvSource({
    "/api/things/a/b+c, 200, acme a/b+c",
    "/api/things/x?tenant=, 200, acme x",
    "/api/things/x?tenant=acme&tenant=other, 403, only its own tenant",
    "/api/things/secret, 403, role",
    "/api/things/x/../secret, 200, acme x/../secret",
    "/x/../api/things/secret, 403, role",
    "/undeclared, 403, role"
  })
  void aTenantsKeyKeepsToItsTenantAndItsRoutes(String target, int status, String text)
      throws Exception {
    HttpCalls.Answer answer = admin.as("own").get(target);

    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.body()).contains(text);
  }

  @Test
  void aRouteForTenantsMustTakeTheTenant() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Endpoint.get("/x", Access.TENANTS, "").answer(call -> text("")));
  }

  @Test
  void aBodyIsBoundedAndKeepsEveryDigit() throws Exception {
    String amount = "0.1000000000000000000001";

    assertThat(admin.post("/api/sum", "{\"amount\":" + amount + "}").body()).isEqualTo(amount);
    assertThat(admin.post("/api/sum", "{oops").status()).isEqualTo(400);
    assertThat(admin.post("/api/sum", " ".repeat(5 << 20)).status()).isEqualTo(413);
  }

  @Test
  void aStreamThatFailsNeverLooksWhole() throws Exception {
    assertThat(admin.get("/api/stream?limit=3000").body()).hasSize(3_000_000);
    assertThat(admin.get("/api/stream?limit=1&fail=true").status()).isEqualTo(409);
    assertThatIOException().isThrownBy(() -> admin.get("/api/stream?limit=3000&fail=true"));
  }

  private static Reply stream(Call call) {
    return Reply.stream(
        "text/plain",
        out -> {
          for (int left = call.limit(1, 3000); left > 0; left--) {
            out.write(new byte[1000]);
          }
          if (call.flag("fail")) {
            throw new Refusal(409, "Failed.");
          }
        });
  }

  private static Reply text(String text) {
    return Reply.text("text/plain; charset=utf-8", text);
  }
}
