package dev.tachline.app.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.FreePort;
import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.core.event.Status;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.SinkException;
import dev.tachline.sinks.SqlSink;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An outage is a wait, after which nothing is missing or doubled. */
@Tag("slow")
class SinkOutageIT extends SinkFixture {
  private static final int NEWER_SCHEMA_ID = 9999;

  @Test
  void theSinkWaitsForTheDatabaseAndShowsItsLag() {
    SqlSink sink = startSink();
    awaitStored(sink, 0);
    store.write(sql -> sql.update("ALTER TABLE pending_parts RENAME TO away"));
    output.commit(10);
    awaitRetry();
    PATIENTLY.until(() -> meters.get("tachline.sink.lag.records").gauge().value() >= 10);
    store.write(sql -> sql.update("ALTER TABLE away RENAME TO pending_parts"));

    awaitStored(sink, 10);
    assertEachStoredOnce(10);
  }

  @Test
  void theSinkWaitsForTheRegistry() {
    byte[] value = output.wire.requests().encode(OutputTopics.request("newer", Status.OK, 0));
    FlakyRegistry registry = new FlakyRegistry(ByteBuffer.wrap(value).getInt(1));
    ByteBuffer.wrap(value).putInt(1, NEWER_SCHEMA_ID);
    output.commit(4);
    output.transaction(() -> output.send(output.topics.requests(), 0, value));
    SqlSink sink = startSink(WireFormat.connect(registry, output.topics));
    awaitRetry();

    registry.answering = true;

    awaitStored(sink, 4);
    assertThat(store.request("newer")).isPresent();
    assertThat(store.request("r0")).isPresent();
    assertThat(store.status().deadLetters()).isEmpty();
  }

  @Test
  void theSinkWaitsForTheBroker() throws SQLException {
    int port = FreePort.take();
    SqlSink sink;
    try (EmbeddedBroker broker = EmbeddedBroker.start(dir.resolve("broker"), port, false)) {
      kafka = Map.of("bootstrap.servers", broker.bootstrapServers());
      output.close();
      output = new OutputTopics(kafka, Topics.DEFAULT);
      sink = startSink();
      output.commit(10);
      awaitStored(sink, 10);
    }
    awaitRetry();
    assertThat(sink.isRunning()).isFalse();

    try (EmbeddedBroker broker = EmbeddedBroker.start(dir.resolve("broker"), port, false)) {
      assertThat(broker.bootstrapServers()).isEqualTo(kafka.get("bootstrap.servers"));
      output.commit(10);
      awaitStored(sink, 20);
      assertEachStoredOnce(20);
    }
  }

  @Test
  void aSettingThatKafkaRefusesIsNoOutage() {
    kafka = Map.of("bootstrap.servers", kafka.get("bootstrap.servers"), "max.poll.records", "many");
    SqlSink sink = startSink();

    PATIENTLY.until(sink.stopped()::isDone);
    assertThatThrownBy(sink.stopped()::join)
        .hasCauseInstanceOf(SinkException.class)
        .hasMessageContaining("max.poll.records");
  }

  /** Knows one more id for a schema, but cannot be asked about it at first. */
  private static final class FlakyRegistry implements SchemaRegistry {
    private final SchemaRegistry real = LocalSchemaRegistry.inMemory();
    private final int originalId;
    volatile boolean answering;

    FlakyRegistry(int originalId) {
      this.originalId = originalId;
    }

    @Override
    public int register(String subject, String schema) {
      return real.register(subject, schema);
    }

    @Override
    public Optional<SchemaText> findById(int id) {
      if (!answering) {
        throw new RegistryUnavailableException("The registry is away.");
      }
      return real.findById(id == NEWER_SCHEMA_ID ? originalId : id);
    }

    @Override
    public Optional<SchemaText> findByGuid(UUID guid) {
      return real.findByGuid(guid);
    }
  }
}
