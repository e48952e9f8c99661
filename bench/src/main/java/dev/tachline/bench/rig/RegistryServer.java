package dev.tachline.bench.rig;

import dev.tachline.app.registry.RegistryRoutes;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.net.URI;

/** A schema registry of this process, served over HTTP on a free port. */
public final class RegistryServer implements AutoCloseable {
  private final Vertx vertx = Vertx.vertx();
  private final int port;

  public RegistryServer(LocalSchemaRegistry registry) {
    Router routes = Router.router(vertx);
    RegistryRoutes.mount(routes, registry);
    port =
        vertx.createHttpServer().requestHandler(routes).listen(0, "127.0.0.1").await().actualPort();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + port + "/registry");
  }

  @Override
  public void close() {
    vertx.close().await();
  }
}
