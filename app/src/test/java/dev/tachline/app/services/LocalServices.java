package dev.tachline.app.services;

import dev.tachline.app.FreePort;
import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.app.registry.RegistryRoutes;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** Kafka and Tachline's own registry inside this JVM, and PostgreSQL as a process. */
final class LocalServices implements Services {
  static final Services SHARED = new LocalServices();

  private EmbeddedBroker broker;
  private URI registry;

  private LocalServices() {}

  @Override
  public synchronized String kafka() {
    if (broker == null) {
      try {
        Path folder = Files.createTempDirectory("tachline-broker");
        broker = EmbeddedBroker.start(folder, FreePort.take(), false);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> removeBroker(folder)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return broker.bootstrapServers();
  }

  @Override
  public synchronized URI registry() {
    if (registry == null) {
      Vertx vertx = Vertx.vertx();
      Router router = Router.router(vertx);
      RegistryRoutes.mount(router, LocalSchemaRegistry.inMemory());
      HttpServer server =
          vertx
              .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
              .requestHandler(router)
              .listen(0, "127.0.0.1")
              .await();
      registry = URI.create("http://127.0.0.1:" + server.actualPort() + "/registry");
    }
    return registry;
  }

  @Override
  public TestDatabase newDatabase(Path folder) {
    return new LocalDatabase(folder, FreePort.take());
  }

  private void removeBroker(Path folder) {
    broker.close();
    try {
      Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
