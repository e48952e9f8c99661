package dev.tachline.app.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.core.event.Event;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import dev.tachline.schemas.wire.WireFormat;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryRoutesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String FIRST = "{\"type\":\"record\",\"name\":\"R\",\"fields\":[]}";
  private static final String GROWN =
      FIRST.replace("[]", "[{\"name\":\"a\",\"type\":\"int\",\"default\":0}]");
  private static final String BREAKING = FIRST.replace("[]", "[{\"name\":\"b\",\"type\":\"int\"}]");
  private static final Vertx VERTX = Vertx.vertx();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final LocalSchemaRegistry local = LocalSchemaRegistry.inMemory();
  private String url;
  private SchemaRegistry client;

  @BeforeEach
  void serve() {
    Router router = Router.router(VERTX);
    RegistryRoutes.mount(router, local);
    url =
        "http://127.0.0.1:"
            + VERTX
                .createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort()
            + "/registry";
    client = HttpSchemaRegistry.create(URI.create(url), Map.of("http.read.timeout.ms", "30000"));
    local.register("s", FIRST);
  }

  @AfterAll
  static void stop() {
    VERTX.close().await();
  }

  @Test
  void aRemoteClientAndTheLocalRegistryAgreeOnIds() {
    WireFormat remote = WireFormat.connect(client, Topics.DEFAULT);
    var event = new Event.Heartbeat(5);

    assertThat(remote.encodeEvent(event))
        .isEqualTo(WireFormat.connect(local, Topics.DEFAULT).encodeEvent(event));
    assertThat(client.findById(1)).contains(SchemaText.avro(FIRST));
    assertThat(client.findByGuid(local.versions("s").get(0).guid()))
        .contains(SchemaText.avro(FIRST));
    assertThat(client.findById(99)).isEmpty();
    assertThat(client.findByGuid(new UUID(1, 2))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b+c", "a/b?c#d", "100%", "é😀"})
  void anySubjectSurvivesTheUrl(String subject) {
    assertThat(client.register(subject, FIRST)).isEqualTo(1);
    assertThat(local.subjects()).contains(subject);
  }

  @Test
  void anIncompatibleSchemaIsRefusedUntilTheSubjectAllowsIt() throws Exception {
    String check = "/compatibility/subjects/s/versions/latest";
    assertThat(ok("POST", check, body(GROWN)).path("is_compatible").asBoolean()).isTrue();
    assertThat(ok("POST", check, body(BREAKING)).path("is_compatible").asBoolean(true)).isFalse();
    assertThatThrownBy(() -> client.register("s", BREAKING))
        .isInstanceOf(SchemaRefusedException.class)
        .hasMessageContaining("409");

    ok("PUT", "/config/s", "{\"compatibility\":\"NONE\"}");

    assertThat(client.register("s", BREAKING)).isEqualTo(2);
    assertThat(ok("GET", "/config/s", "").path("compatibilityLevel").asText()).isEqualTo("NONE");
    assertThat(ok("GET", "/config", "").path("compatibilityLevel").asText()).isEqualTo("BACKWARD");
  }

  @Test
  void listsSubjectsAndVersions() throws Exception {
    JsonNode registered = ok("POST", "/subjects/s/versions?normalize=false", body(GROWN));

    assertThat(registered.path("version").asInt()).isEqualTo(2);
    assertThat(registered.path("guid").asText())
        .isEqualTo(local.versions("s").get(1).guid().toString());
    assertThat(ok("GET", "/subjects/s/versions/latest", "")).isEqualTo(registered);
    assertThat(ok("POST", "/subjects/s", body(GROWN))).isEqualTo(registered);
    assertThat(ok("GET", "/subjects", "")).hasToString("[\"s\"]");
    assertThat(ok("GET", "/subjects/s/versions", "")).hasToString("[1,2]");
    assertThat(ok("GET", "/subjects/s/versions/1/schema", "")).hasToString(FIRST);
    assertThat(ok("GET", "/schemas/ids/2/schema", "")).hasToString(GROWN);
    assertThat(ok("GET", "/schemas/ids/2/versions", ""))
        .isEqualTo(JSON.readTree("[{\"subject\":\"s\",\"version\":2}]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GET | /subjects/none/versions/latest | '' | 404 | 40401",
        "GET | /subjects/s/versions/2 | '' | 404 | 40402",
        "GET | /subjects/s/versions/zero | '' | 422 | 42202",
        "GET | /schemas/ids/99999999999 | '' | 404 | 40403",
        "GET | /schemas/guids/x | '' | 404 | 40403",
        "GET | /associations/resources/-/topic?resourceType=topic | '' | 404 | 404",
        "POST | /subjects/s | {\"schema\":\"\\\"int\\\"\"} | 404 | 40403",
        "POST | /subjects/s/versions | {\"schema\":\"{\"} | 422 | 42201",
        "POST | /subjects/s/versions | {\"schema\":\"{}\",\"schemaType\":\"JSON\"} | 422 | 42201",
        "POST | /subjects/s/versions | '' | 422 | 42201",
        "POST | /subjects/s/versions | { | 400 | 400",
        "POST | /subjects/a%0Ab/versions | {} | 422 | 42208",
        "PUT | /config | {\"compatibility\":\"SIDEWAYS\"} | 422 | 42203",
        "DELETE | /subjects/s | '' | 405 | 405"
      })
  void refusesWithConfluentsCodes(String method, String path, String body, int status, int code)
      throws Exception {
    HttpResponse<String> response = call(method, path, body);

    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(JSON.readTree(response.body()).path("error_code").asInt()).isEqualTo(code);
  }

  @Test
  void aHugeOrDeepSchemaIsRefused() throws Exception {
    String deep = "{\"type\":\"array\",\"items\":".repeat(20_000) + "\"int\"" + "}".repeat(20_000);

    assertThat(call("POST", "/subjects/t/versions", body(" ".repeat(1 << 20))).statusCode())
        .isEqualTo(413);
    assertThat(call("POST", "/subjects/t/versions", body(deep)).statusCode()).isEqualTo(422);
  }

  private static String body(String schema) {
    return JSON.createObjectNode().put("schema", schema).toString();
  }

  private JsonNode ok(String method, String path, String body) throws Exception {
    HttpResponse<String> response = call(method, path, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body());
  }

  private HttpResponse<String> call(String method, String path, String body) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url + path))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
