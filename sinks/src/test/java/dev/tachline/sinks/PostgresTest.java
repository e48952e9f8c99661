package dev.tachline.sinks;

import static dev.tachline.sinks.OpeningTest.refusal;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tachline.sinks.OffsetTable.Advance;
import dev.tachline.sinks.OffsetTable.Position;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a shared server has: other processes, credentials, and connections that break. */
class PostgresTest {
  private static final TopicPartition PARTITION = new TopicPartition("t.requests", 0);

  @TempDir Path dir;

  @Test
  void storesThatStartAndWriteAtOnceStoreAndRollUpEachBatchOnce() {
    String url = Engine.POSTGRESQL.freshUrl(dir);
    List<CompletableFuture<Void>> sinks =
        Stream.generate(
                () ->
                    CompletableFuture.runAsync(
                        () -> copy(url, 20), work -> new Thread(work).start()))
            .limit(3)
            .toList();
    sinks.forEach(CompletableFuture::join);

    try (Store store = Store.open(url)) {
      for (String table : List.of("tenant_windows", "node_minutes", "fleet_hours", "tenant_days")) {
        long requests =
            store.read(transaction -> transaction.number("SELECT requests FROM " + table));
        assertThat(requests).as(table).isEqualTo(20);
      }
    }
  }

  @Test
  void aWriteThatLosesItsConnectionLeavesNothingAndTheNextOneWorks() {
    try (Store store = Store.open(Engine.POSTGRESQL.freshUrl(dir))) {
      assertThatThrownBy(
              () ->
                  store.write(
                      transaction -> {
                        PendingParts.write(transaction, Samples.parts(request("a")));
                        RollUp.page(transaction, RollUp.FIRST);
                        return transaction.update("SELECT pg_terminate_backend(pg_backend_pid())");
                      }))
          .isInstanceOf(StoreException.class);
      store.write(Samples.batch(request("a")), List.of());

      assertThat(store.summary(Samples.allTime("none")).groups().get(0).summary().requests())
          .isEqualTo(1);
    }
  }

  @Test
  void amountsKeepEveryDigit() {
    List<String> amounts =
        List.of(
            "0",
            "1",
            "10000",
            "100000000",
            "-0.00001",
            "0.00000000000000000000000000000000000001234",
            "9999.9999",
            "-12345678901234567890123456789012345678900.5");
    try (Store store = Store.open(Engine.POSTGRESQL.freshUrl(dir))) {
      List<String> stored =
          store.write(
              transaction -> {
                transaction.update("CREATE TABLE amounts (amount NUMERIC)");
                transaction.append(
                    "amounts", amounts, (row, amount) -> row.money(new BigDecimal(amount)));
                return transaction.list(
                    "SELECT CAST(amount AS TEXT) AS digits FROM amounts",
                    List.of(),
                    row -> row.text("digits"));
              });

      assertThat(stored).containsExactlyInAnyOrderElementsOf(amounts);
    }
  }

  @Test
  void aFailureHalfwayThroughARowLeavesNothingAndTheNextWriteWorks() {
    try (Store store = Store.open(Engine.POSTGRESQL.freshUrl(dir))) {
      assertThatThrownBy(
              () ->
                  store.write(
                      transaction -> {
                        transaction.append(
                            "repricing",
                            List.of(1L, 0L),
                            (row, value) -> row.int64(value).int64(1 / value));
                        return true;
                      }))
          .isInstanceOf(ArithmeticException.class);

      long rows = store.write(transaction -> transaction.number("SELECT count(*) FROM repricing"));
      assertThat(rows).isEqualTo(1);
    }
  }

  @Test
  void aServerThatIsAwayIsAnOutage() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }

    StoreException failure =
        catchThrowableOfType(
            StoreException.class,
            () -> Store.open("jdbc:postgresql://127.0.0.1:" + port + "/db?password=hunter2"));

    assertThat(failure.isOutage()).isTrue();
    assertThat(failure).message().contains("127.0.0.1:" + port + "/db").doesNotContain("hunter2");
  }

  @Test
  void whatWaitingCannotCureIsRefused() {
    Engine.onServer("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");

    assertThat(refusal(Engine.serverUrl("latin"))).contains("encoding is LATIN1");
    assertThat(refusal(Engine.serverUrl("postgres") + "&currentSchema=nowhere"))
        .contains("no schema");
    assertThat(refusal(Engine.serverUrl("absent") + "&password=hunter2"))
        .contains("does not exist")
        .doesNotContain("hunter2");
    assertThat(refusal(Engine.serverUrl("postgres") + "x&password=hunter2"))
        .contains("postgresx")
        .doesNotContain("hunter2");
  }

  @Test
  void aWrongPasswordIsRefusedAndNotRepeated() {
    Engine.onServer("CREATE ROLE guarded LOGIN PASSWORD 'right'");
    Engine.onServer(
        """
        DO $$ BEGIN EXECUTE format(
          'COPY (VALUES (''host all guarded 127.0.0.1/32 md5''), (''host all all all trust'')) TO %L',
          current_setting('hba_file')); END $$;
        SELECT pg_reload_conf()
        """);
    String url = Engine.serverUrl("postgres").replace("=postgres", "=guarded&password=hunter2");

    // The server reads the file in its own time.
    long endNanos = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (accepts(url)) {
      assertThat(System.nanoTime() - endNanos).isNegative();
    }

    assertThat(refusal(url)).contains("password authentication failed").doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://ops:hunter2@127.0.0.1/db",
        "postgres://ops:hunter2@127.0.0.1/db",
        "jdbc:postgresql://127.0.0.1?password=hunter2",
        "jdbc:postgresql://127.0.0.1:99999/db?password=hunter2",
        "jdbc:postgresql://127.0.0.1/db&password=hunter2",
        "jdbc:postgresql://127.0.0.1/db;password=hunter2",
        "jdbc:postgresql://127.0.0.1/db?user=ops;password=hunter2",
        "jdbc:postgresql://127.0.0.1/db?user=ops?password=hunter2",
        "jdbc:postgresql://127.0.0.1/db?password=hunter2%",
        "jdbc:mysql://127.0.0.1/db?password=hunter2",
        "hunter2",
        "jdbc:duckdb:a.duckdb;password=hunter2",
        "jdbc:duckdb:remote:hunter2"
      })
  void aBadUrlIsRefusedWithoutItsPassword(String url) {
    assertThatThrownBy(() -> Store.checkUrl(url))
        .isInstanceOf(IllegalArgumentException.class)
        .message()
        .contains("URL")
        .doesNotContain("hunter2");
  }

  private static void copy(String url, int batches) {
    try (Store store = Store.open(url)) {
      store.begin(Map.of(PARTITION, new Position("id", 0)));
      for (int offset = 0; offset < batches; offset++) {
        store.write(
            Samples.batch(request("r" + offset)),
            List.of(new Advance(PARTITION, new Position("id", offset), offset + 1)));
        OpenStore.rollUp(store);
      }
    }
  }

  private static boolean accepts(String url) {
    try (Connection connection = DriverManager.getConnection(url)) {
      return !connection.isClosed();
    } catch (SQLException e) {
      return false;
    }
  }
}
