package dev.tachline.app.services;

/** A PostgreSQL server that keeps its address and its data when it is stopped and started. */
public abstract class TestDatabase implements AutoCloseable {
  /** It is in every URL, so that a test can look for it in logs. */
  public static final String PASSWORD = "hunter2";

  private final String url;

  TestDatabase(String host, int port) {
    url =
        "jdbc:postgresql://%s:%d/postgres?user=postgres&password=%s"
            .formatted(host, port, PASSWORD);
  }

  public final String url() {
    return url;
  }

  /** Returns once it answers. */
  public abstract void start();

  /** Ends every connection, and returns once the server is down. */
  public abstract void stop();

  @Override
  public abstract void close();
}
