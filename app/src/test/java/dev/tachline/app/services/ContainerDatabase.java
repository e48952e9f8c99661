package dev.tachline.app.services;

import static org.awaitility.Awaitility.await;

import java.sql.DriverManager;
import java.util.List;
import org.testcontainers.containers.GenericContainer;

/** PostgreSQL's official image. */
final class ContainerDatabase extends TestDatabase {
  private static final int PORT = 5432;

  private final GenericContainer<?> container = new GenericContainer<>("postgres:17");

  ContainerDatabase(String host, int hostPort) {
    super(host, hostPort);
    container
        .withEnv("POSTGRES_PASSWORD", PASSWORD)
        .withExposedPorts(PORT)
        .withStartupTimeout(ContainerServices.PATIENCE);
    // Docker would choose another port at each start.
    container.setPortBindings(List.of(hostPort + ":" + PORT));
  }

  @Override
  public void start() {
    if (container.getContainerId() == null) {
      container.start();
    } else {
      container.getDockerClient().startContainerCmd(container.getContainerId()).exec();
    }
    await()
        .atMost(ContainerServices.PATIENCE)
        .ignoreExceptions()
        .untilAsserted(() -> DriverManager.getConnection(url()).close());
  }

  @Override
  public void stop() {
    // Testcontainers' own stop removes the container, and the data with it.
    container.getDockerClient().stopContainerCmd(container.getContainerId()).exec();
  }

  @Override
  public void close() {
    container.stop();
  }
}
