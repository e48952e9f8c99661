package dev.tachline.app.registry;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.LocalSchemaRegistry.Version;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.schemas.registry.SchemaText;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Serves a local registry at {@code /registry}. */
public final class RegistryRoutes {
  private static final int MAX_BODY_BYTES = 1 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  private RegistryRoutes() {}

  public static void mount(Router router, LocalSchemaRegistry registry) {
    RegistryApi api = new RegistryApi(registry);
    router
        .route("/registry/*")
        .handler(BodyHandler.create(false).setBodyLimit(MAX_BODY_BYTES))
        .failureHandler(RegistryRoutes::failed);
    serve(router.get("/registry"), call -> Map.of());
    mountSchemas(router, api);
    serve(router.get("/registry/subjects"), call -> registry.subjects());
    mountSubjects(router, api);
    for (String path : List.of("/registry/config", "/registry/config/:subject")) {
      serve(router.get(path), call -> api.level(call.pathParam("subject")));
      serve(router.put(path), call -> api.setLevel(call.pathParam("subject"), body(call)));
    }
    serve(router.get("/registry/mode"), call -> Map.of("mode", "READWRITE"));
    router
        .delete("/registry/*")
        .handler(
            call -> refuse(call, new RegistryError(405, "The embedded registry deletes nothing.")));
    // Newer clients ask for /associations first, and on a 404 name the subject after the topic.
    router
        .route("/registry/*")
        .handler(call -> refuse(call, new RegistryError(404, "HTTP 404 Not Found")));
  }

  private static void mountSchemas(Router router, RegistryApi api) {
    String byId = "/registry/schemas/ids/:id";
    serve(router.get("/registry/schemas/types"), call -> List.of(SchemaText.AVRO));
    serve(router.get("/registry/schemas/guids/:guid"), call -> api.byGuid(call.pathParam("guid")));
    serve(router.get(byId), call -> api.byId(call.pathParam("id")));
    serve(
        router.get(byId + "/schema"),
        call -> new RawValue(api.byId(call.pathParam("id")).get("schema")));
    serve(
        router.get(byId + "/subjects"),
        call -> api.usesOf(call.pathParam("id")).stream().map(Version::subject).toList());
    serve(
        router.get(byId + "/versions"),
        call ->
            api.usesOf(call.pathParam("id")).stream()
                .map(use -> Map.of("subject", use.subject(), "version", use.version()))
                .toList());
  }

  private static void mountSubjects(Router router, RegistryApi api) {
    String subject = "/registry/subjects/:subject";
    Function<RoutingContext, Version> version =
        call -> api.version(call.pathParam("subject"), call.pathParam("version"));
    serve(router.post(subject), call -> api.lookUp(call.pathParam("subject"), body(call)));
    serve(
        router.post(subject + "/versions"),
        call -> api.register(call.pathParam("subject"), body(call)));
    serve(router.get(subject + "/versions"), call -> api.versionNumbers(call.pathParam("subject")));
    serve(router.get(subject + "/versions/:version"), version.andThen(RegistryApi::describe));
    serve(
        router.get(subject + "/versions/:version/schema"),
        version.andThen(found -> new RawValue(found.schema())));
    for (String end : List.of("", "/:version")) {
      serve(
          router.post("/registry/compatibility/subjects/:subject/versions" + end),
          call ->
              api.compatibility(call.pathParam("subject"), call.pathParam("version"), body(call)));
    }
  }

  /** Off the event loop, since a change waits for the disk. */
  private static void serve(Route route, Function<RoutingContext, Object> answer) {
    route.blockingHandler(
        call -> {
          try {
            reply(call, 200, answer.apply(call));
          } catch (RegistryError e) {
            refuse(call, e);
          } catch (SchemaRefusedException e) {
            refuse(
                call,
                new RegistryError(
                    e.isIncompatible() ? 409 : RegistryError.BAD_SCHEMA,
                    String.valueOf(e.getMessage())));
          } catch (RegistryUnavailableException e) {
            refuse(
                call,
                new RegistryError(RegistryError.STORE_FAILED, String.valueOf(e.getMessage())));
          }
        },
        false);
  }

  private static JsonNode body(RoutingContext call) {
    try {
      return JSON.readTree(requireNonNullElse(call.body().asString(), ""));
    } catch (JacksonException e) {
      throw new RegistryError(400, "The body is not JSON.");
    }
  }

  private static void failed(RoutingContext call) {
    switch (call.statusCode()) {
      case 413 -> refuse(call, new RegistryError(413, "The body is over the limit of 1 MiB."));
      case 400 ->
          refuse(
              call,
              new RegistryError(
                  400,
                  "The request cannot be read. Send JSON, with Content-Type: application/json."));
      default -> call.next();
    }
  }

  private static void refuse(RoutingContext call, RegistryError error) {
    reply(
        call,
        error.status(),
        Map.of("error_code", error.code(), "message", String.valueOf(error.getMessage())));
  }

  private static void reply(RoutingContext call, int status, Object body) {
    if (!call.response().ended()) {
      call.response()
          .setStatusCode(status)
          .putHeader("Content-Type", "application/vnd.schemaregistry.v1+json")
          .end(JSON.getNodeFactory().pojoNode(body).toString());
    }
  }
}
