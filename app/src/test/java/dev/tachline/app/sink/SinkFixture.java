package dev.tachline.app.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.TestBroker;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A store, its topics on a real broker, and sinks between them. */
@Execution(ExecutionMode.CONCURRENT)
abstract class SinkFixture {
  static final ConditionFactory PATIENTLY = await().atMost(Duration.ofSeconds(60));

  @TempDir Path dir;
  Map<String, String> kafka;
  OutputTopics output;
  Store store;
  final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final List<SqlSink> sinks = new ArrayList<>();

  @BeforeEach
  void open() {
    kafka = TestBroker.shared().clientSettings();
    output = new OutputTopics(kafka, TestBroker.shared().freshTopics());
    store = Store.open(url());
  }

  @AfterEach
  void close() {
    sinks.forEach(SqlSink::close);
    store.close();
    output.close();
  }

  String url() {
    return "jdbc:duckdb:" + dir.resolve("tachline.duckdb");
  }

  SqlSink startSink() {
    return startSink(output.wire);
  }

  SqlSink startSink(WireFormat wire) {
    SqlSink sink = SqlSink.start(store, kafka, output.topics, wire, meters);
    sinks.add(sink);
    return sink;
  }

  long summarized() {
    return store.summary(new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of())).groups().stream()
        .mapToLong(group -> group.summary().requests())
        .sum();
  }

  void awaitStored(SqlSink sink, long requests) {
    PATIENTLY.until(
        () ->
            sink.stopped().isDone()
                || (summarized() >= requests && sink.isRunning() && sink.lagRecords() == 0));
    assertThat(sink.stopped()).isNotDone();
    assertThat(summarized()).isEqualTo(requests);
  }

  void awaitRetry() {
    double before = meters.get("tachline.sink.retries").counter().count();
    PATIENTLY.until(() -> meters.get("tachline.sink.retries").counter().count() > before);
  }

  /** A request read twice would not get a second row, but would count as sent again. */
  void assertEachStoredOnce(long requests) {
    sinks.forEach(SqlSink::close);
    long rows = store.read(transaction -> transaction.number("SELECT count(*) FROM requests"));
    assertThat(List.of(rows, summarized())).containsOnly(requests);
    assertThat(meters.get("tachline.sink.resent.requests").counter().count()).isZero();
  }

  /** Edits the file as an operator would, with the store closed. */
  void editStore(String sql) throws SQLException {
    store.close();
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
    store = Store.open(url());
  }
}
