package dev.tachline.emitter;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest extends HttpFixture {
  private static final long ROOMY = 1 << 24;
  private static final long TIGHT = 64 * 1024;

  @TempDir Path folder;

  @Test
  void eventsOutliveARestartAndGoBeforeNewOnes() throws IOException {
    leaveBehind(50, ROOMY);
    leaveBehind(50, ROOMY);

    try (Emitter emitter = builder().spool(folder, ROOMY).build()) {
      emitter.request("m").id("new").inputTokens(10).start().outputTokens(100).finish();
    }

    assertBilled(101);
    assertThat(receiver.taken).hasSize(302).last().extracting(Event::requestId).isEqualTo("new");
    assertThat(dropped()).isZero();
    assertThat(files("v")).isEmpty();
  }

  @Test
  void eventsReachTheDiskDuringAnOutageAndNotOnlyAtTheClose() {
    receiver.status = 503;
    try (Emitter emitter = builder().spool(folder, ROOMY).build()) {
      serve(emitter, 3);
      eventually(() -> linesOnDisk() == 9);
      receiver.status = 202;
      assertThat(emitter.flush(PATIENCE)).isTrue();
      assertThat(meters.get("tachline.emitter.spool.bytes").gauge().value()).isZero();
    }

    assertBilled(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403})
  void aRefusedKeyKeepsTheSpoolUntilANewKeyIsTaken(int status) throws IOException {
    leaveBehind(5, ROOMY);
    receiver.status = 202;
    receiver.wantedKey = "new";
    receiver.wrongKeyStatus = status;
    receiver.authorization = null;
    AtomicReference<String> key = new AtomicReference<>("old");

    try (Emitter emitter =
        Emitter.to(Destination.http(receiver.url(), key::get, null))
            .meters(meters)
            .spool(folder, ROOMY)
            .build()) {
      emitter.request("m").inputTokens(10).start().outputTokens(100).finish();
      eventually(() -> "Bearer old".equals(receiver.authorization) && linesOnDisk() == 17);
      assertThat(receiver.taken).isEmpty();

      key.set("new");
      assertThat(emitter.flush(PATIENCE)).isTrue();
    }

    assertBilled(6);
    assertThat(dropped()).isZero();
  }

  @Test
  void aBatchInFlightAtTheCloseIsKept() throws IOException {
    receiver.status = Receiver.NEVER_ANSWER;
    try (Emitter emitter = builder().spool(folder, ROOMY).closeTimeout(Duration.ZERO).build()) {
      serve(emitter, 4);
      eventually(() -> receiver.authorization != null);
    }

    assertThat(linesOnDisk()).isEqualTo(12);
  }

  @Test
  void aTornTailCostsOnlyItself() throws IOException {
    leaveBehind(5, ROOMY);
    Files.writeString(files("-end").get(0), "{\"type\":\"end\",\"request_id\":\"to", APPEND);
    Files.write(files("-tokens").get(0), new byte[4096], APPEND);
    leaveBehind(5, ROOMY);

    builder().spool(folder, ROOMY).build().close();

    assertBilled(10);
    assertThat(dropped()).isEqualTo(dropped("reason", "damaged")).isEqualTo(2);
  }

  @Test
  void aFullSpoolShedsTimingsAndKeepsEveryBill() throws IOException {
    leaveBehind(150, TIGHT);
    assertThat(files("v").stream().mapToLong(file -> file.toFile().length()).sum())
        .isBetween(TIGHT / 2, TIGHT);

    builder().spool(folder, TIGHT).build().close();

    assertBilled(150);
    assertThat(dropped()).isPositive().isEqualTo(dropped("type", "tokens", "reason", "spool_full"));
    assertThat(receiver.taken.size() + dropped()).isEqualTo(450);
  }

  @Test
  void whenOnlyEndsAreLeftEveryLossIsCounted() {
    leaveBehind(600, TIGHT);

    builder().spool(folder, TIGHT).build().close();

    assertThat(dropped("type", "end")).isPositive();
    assertThat(receiver.taken.size() + dropped()).isEqualTo(1800);
  }

  @Test
  void aSpoolThatCannotBeWrittenLeavesEventsInMemory() throws IOException {
    Path gone = folder.resolve("gone");
    receiver.status = 503;
    try (Emitter emitter = builder().spool(gone, ROOMY).build()) {
      Files.delete(gone.resolve("lock"));
      Files.delete(gone);
      serve(emitter, 3);
      awaitFailure();
      receiver.status = 202;
    }

    assertBilled(3);
  }

  @Test
  void theFirstFormatIsReadAndALaterOneLeftAlone() throws IOException {
    Files.writeString(
        folder.resolve("v1-0000000000000007-end.jsonl"),
        """
        {"type":"end","request_id":"r","time":1772445600,"chunks":0,"input_tokens":10,"output_tokens":100}
        """);
    Path later = Files.writeString(folder.resolve("v2-0000000000000008-end.jsonl"), "?");

    builder().spool(folder, ROOMY).build().close();

    assertBilled(1);
    assertThat(files("v")).containsExactly(later);
  }

  @Test
  void twoEmittersCannotShareAFolder() {
    Emitter first = builder().spool(folder, ROOMY).build();
    try (first) {
      assertThatThrownBy(() -> builder().spool(folder, ROOMY).build())
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("another emitter");
    }
  }

  private void leaveBehind(int requests, long maxBytes) {
    receiver.status = 503;
    try (Emitter emitter = builder().spool(folder, maxBytes).build()) {
      serve(emitter, requests);
    }
    receiver.status = 202;
  }

  private int linesOnDisk() throws IOException {
    int lines = 0;
    for (Path file : files(".jsonl")) {
      lines += Records.events(file).size();
    }
    return lines;
  }

  private List<Path> files(String part) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> file.getFileName().toString().contains(part)).toList();
    }
  }
}
