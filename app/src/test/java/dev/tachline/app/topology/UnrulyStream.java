package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.TestTopics.PARTITIONS;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.oracle.Truth;
import dev.tachline.app.oracle.UnrulyFleet;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives engines the same bytes on the same partitions, with every fault that they must bear. */
public final class UnrulyStream {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sent(int partition, byte[] value) {}

  private UnrulyStream() {}

  /** Returns when the engines, which must run with short timeouts, have published all of it. */
  public static void play(List<TestTopics> engines, List<String> moreJsonLines) {
    TestTopics codec = engines.get(0);
    UnrulyFleet fleet = new UnrulyFleet(8, 500);
    List<Sent> first = new ArrayList<>();
    fleet.events().forEach(event -> first.add(anywhere(codec, event)));
    first.addAll(badClocksAndPoison(codec));
    moreJsonLines.forEach(line -> first.add(new Sent(0, line.getBytes(UTF_8))));
    List<Sent> late = new ArrayList<>();
    afterTheTimeouts(fleet).forEach(event -> late.add(anywhere(codec, event)));

    engines.forEach(engine -> send(engine, first));
    engines.forEach(engine -> awaitRest(engine, first.size()));
    engines.forEach(engine -> send(engine, late));
    engines.forEach(engine -> awaitRest(engine, first.size() + late.size()));
    engines.forEach(UnrulyStream::assertItWasUnruly);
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
