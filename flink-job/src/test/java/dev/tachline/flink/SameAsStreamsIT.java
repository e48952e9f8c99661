package dev.tachline.flink;

import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.TestTopics.PARTITIONS;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.oracle.Truth;
import dev.tachline.app.oracle.UnrulyFleet;
import dev.tachline.app.topology.Samples;
import dev.tachline.app.topology.TestTopics;
import dev.tachline.app.topology.WorkedCasesContract;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.schemas.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both engines get the same bytes on the same partitions, and must publish the same. */
class SameAsStreamsIT {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sent(int partition, byte[] value) {}

  @Test
  void theWorkedCasesAndAnUnrulyStreamGiveTheSameRecords(@TempDir Path dir) throws IOException {
    SharedServer server = SharedServer.get();
    UnrulyFleet fleet = new UnrulyFleet(8, 500);
    try (TestTopics streams =
            new TestTopics(
                server.kafka(), new Topics(SharedServer.STREAMS_PREFIX), server.registry());
        FlinkEngine flink = new FlinkEngine(SharedServer.yaml(), dir)) {
      flink.parallelism = 3;
      flink.start();
      List<Sent> first = workedCases();
      fleet.events().forEach(event -> first.add(anywhere(streams, event)));
      first.addAll(badClocksAndPoison(streams));
      List<Sent> late = new ArrayList<>();
      afterTheTimeouts(fleet).forEach(event -> late.add(anywhere(streams, event)));

      List<TestTopics> engines = List.of(streams, flink);
      engines.forEach(engine -> send(engine, first));
      engines.forEach(engine -> awaitRest(engine, first.size()));
      engines.forEach(engine -> send(engine, late));
      engines.forEach(engine -> awaitRest(engine, first.size() + late.size()));

      Answers expected = Answers.of(streams);
      Answers actual = Answers.of(flink);
      assertThat(actual.tally()).isEqualTo(expected.tally());
      assertThat(actual.deadLetters()).containsExactlyElementsOf(expected.deadLetters());
      assertThat(actual.requests()).containsExactlyElementsOf(expected.requests());
      assertThat(actual.windows()).containsExactlyElementsOf(expected.windows());
      assertThat(actual.usage()).containsExactlyElementsOf(expected.usage());
      assertItWasUnruly(flink);
    }
  }

  private static void assertItWasUnruly(TestTopics engine) {
    assertThat(engine.out.tally().duplicate()).isPositive();
    assertThat(engine.out.sum(Progress::rerouted)).isPositive();
    assertThat(List.of(Count.LOST, Count.INCOMPLETE, Count.CLOCK_SKEW))
        .allMatch(count -> engine.out.count(count) > 0);
    assertThat(engine.out.requests).extracting(RequestRecord::revision).contains(1);
    assertThat(engine.out.usage).anyMatch(part -> part.cost() != null);
    assertThat(engine.out.deadLetters)
        .extracting(DeadLetter::fault)
        .contains(Fault.MALFORMED, Fault.FUTURE, Fault.TOO_LATE);
  }

  private static List<Sent> workedCases() throws IOException {
    List<Sent> all = new ArrayList<>();
    for (Path folder : WorkedCasesContract.cases()) {
      for (String line : Files.readAllLines(folder.resolve("events.jsonl"))) {
        // Several cases use the same ids.
        String own = line.replaceAll("(\"request_id\": ?\")(?!\")", "$1" + folder.getFileName());
        all.add(new Sent(0, own.getBytes(UTF_8)));
      }
    }
    return all;
  }

  private static List<Sent> badClocksAndPoison(TestTopics codec) {
    long now = nowMicros();
    byte[] sound = codec.wire.encodeEvent(instant("cut-short", "acme", now));
    return List.of(
        anywhere(
            codec, instant("2099", "broken", Micros.of(Instant.parse("2099-01-01T00:00:00Z")))),
        anywhere(codec, instant("ten-minutes-ahead", "fast", now + 600_000_000)),
        anywhere(codec, Samples.start("backwards", now)),
        anywhere(codec, Samples.end("backwards", 0, now - 5_000_000)),
        new Sent(0, Arrays.copyOf(sound, sound.length - 3)),
        new Sent(1, new byte[] {0, 0, 0, 99, 99, 2}),
        new Sent(2, new byte[] {(byte) 0xff, 1, 2}),
        new Sent(2, null));
  }

  /** An end for every other lost request, and each chunk that was missing. */
  private static List<Event> afterTheTimeouts(UnrulyFleet fleet) {
    List<Event> events = new ArrayList<>();
    for (Truth request : fleet.requests()) {
      if (request.status() == Status.LOST && request.input() % 2 == 0) {
        events.add(Samples.end(request.id(), request.chunkMicros().length, request.finishMicros()));
      } else if (request.hole() >= 0) {
        events.add(
            Samples.chunk(request.id(), request.hole(), request.chunkMicros()[request.hole()]));
      }
    }
    return events;
  }

  /** Mostly the wrong partition, but one for each request: order decides what is a duplicate. */
  private static Sent anywhere(TestTopics codec, Event event) {
    return new Sent(
        Math.floorMod(event.requestId().hashCode(), PARTITIONS), codec.wire.encodeEvent(event));
  }

  private static void send(TestTopics engine, List<Sent> records) {
    records.forEach(record -> engine.sendRaw(record.partition(), null, record.value()));
    engine.flush();
  }

  /** Until all is read, nothing is open, and the windows hold every request record. */
  private static void awaitRest(TestTopics engine, int events) {
    engine.await(
        () -> {
          assertThat(engine.out.tally().read()).isEqualTo(events);
          assertThat(engine.out.sum(Progress::openRequests)).isZero();
        });
    engine.awaitClock(3);
    engine.await(
        () ->
            assertThat(engine.out.summary("none").at("/groups/0/requests/total").asLong())
                .isEqualTo(
                    engine.out.requests.stream().filter(record -> record.revision() == 0).count()));
  }
}
