package dev.tachline.app.sink;

import static org.awaitility.Awaitility.await;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** A sink in a process of its own, for a test to kill. It prints a line once it has stored rows. */
final class SinkProcess {
  static final String STORING = "storing";

  private SinkProcess() {}

  public static void main(String[] args) throws IOException {
    Topics topics = new Topics(args[2]);
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    SqlSink.start(
        Store.open(args[0]),
        Map.of("bootstrap.servers", args[1]),
        topics,
        WireFormat.connect(LocalSchemaRegistry.inMemory(), topics),
        meters);
    try {
      await()
          .atMost(Duration.ofSeconds(60))
          .until(
              () ->
                  meters.get("tachline.sink.rows").tag("table", "requests").counter().count() > 0);
      System.out.println(STORING);
      // Ends with the test's JVM, should that die first.
      System.in.readAllBytes();
    } finally {
      System.exit(1);
    }
  }
}
