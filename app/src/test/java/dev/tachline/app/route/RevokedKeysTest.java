package dev.tachline.app.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.HttpCalls;
import dev.tachline.config.ApiKey;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Keys change while callers are connected. */
class RevokedKeysTest {
  private final Vertx vertx = Vertx.vertx();
  private volatile List<ApiKey> keys = List.of();
  private HttpCalls http;

  @BeforeEach
  void start() {
    Router router = Router.router(vertx);
    new Routes(vertx, router, Guard.onLoopback(List.of()).withKeysFrom(() -> keys))
        .add(
            List.of(
                Endpoint.get("/page", Access.OPERATORS, "")
                    .answer(call -> Reply.text("text/plain", "page")),
                Endpoint.get("/download", Access.OPERATORS, "")
                    .answer(call -> Reply.stream("text/plain", this::downloadDuringAReload))));
    int port =
        vertx.createHttpServer().requestHandler(router).listen(0, "127.0.0.1").await().actualPort();
    http = new HttpCalls("http://127.0.0.1:" + port);
  }

  @AfterEach
  void stop() {
    vertx.close().await();
  }

  @Test
  void eachCallOnAnOpenConnectionMeetsTheKeysOfThatMoment() throws Exception {
    assertThat(http.get("/page").status()).isEqualTo(200);

    keys = List.of(new ApiKey("old", ApiKey.Role.ADMIN, null));
    assertThat(http.get("/page").status()).isEqualTo(401);
    assertThat(http.as("old").get("/page").status()).isEqualTo(200);

    keys = List.of(new ApiKey("old", ApiKey.Role.INGEST, null));
    assertThat(http.as("old").get("/page").status()).isEqualTo(403);

    keys = List.of(new ApiKey("new", ApiKey.Role.ADMIN, null));
    assertThat(http.as("old").get("/page").status()).isEqualTo(401);
    assertThat(http.as("new").get("/page").status()).isEqualTo(200);
  }

  @Test
  void aDownloadIsCutOffOnlyIfItsOwnKeyIsRevoked() throws Exception {
    keys =
        List.of(
            new ApiKey("revoked", ApiKey.Role.ADMIN, null),
            new ApiKey("kept", ApiKey.Role.ADMIN, null));

    assertThatThrownBy(() -> http.as("revoked").get("/download")).isInstanceOf(IOException.class);
    assertThat(http.as("kept").get("/download").body()).endsWith("the rest");
  }

  private void downloadDuringAReload(OutputStream out) throws IOException {
    out.write(new byte[300_000]);
    keys = List.of(new ApiKey("kept", ApiKey.Role.ADMIN, null));
    out.write("the rest".getBytes(UTF_8));
  }
}
