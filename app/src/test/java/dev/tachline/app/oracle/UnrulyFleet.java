package dev.tachline.app.oracle;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded requests, and their events as a careless fleet would deliver them. */
public final class UnrulyFleet {
  private static final long BEGIN = Micros.of(Instant.parse("2026-03-02T10:00:00Z"));
  private static final List<Status> STATUSES =
      List.of(
          Status.OK,
          Status.OK,
          Status.OK,
          Status.OK,
          Status.OK,
          Status.OK,
          Status.ERROR,
          Status.CANCELLED,
          Status.CANCELLED,
          Status.THROTTLED,
          Status.INVALID,
          Status.LOST);

  private final Random random;
  private final List<Truth> requests = new ArrayList<>();

  public UnrulyFleet(long seed, int size) {
    random = new Random(seed);
    for (int i = 0; i < size; i++) {
      requests.add(request("s" + seed + "-" + i));
    }
  }

  public List<Truth> requests() {
    return requests;
  }

  /** Batched anew on each call, with overlaps and repeats, and shuffled. */
  public List<Event> events() {
    List<Event> events = new ArrayList<>();
    for (Truth request : requests) {
      do {
        emit(request, events);
      } while (random.nextInt(4) == 0);
    }
    Collections.shuffle(events, random);
    return events;
  }

  private Truth request(String id) {
    long arrival = BEGIN + random.nextInt(120_000_000);
    long[] chunks = new long[random.nextInt(5) == 0 ? random.nextInt(3) : random.nextInt(200)];
    int[] counts = new int[chunks.length];
    boolean speculative = random.nextInt(4) == 0;
    long time = arrival + (long) Math.exp(11 + 3.5 * random.nextDouble());
    for (int i = 0; i < chunks.length; i++) {
      time +=
          random.nextInt(300) == 0
              ? random.nextInt(2_000_000)
              : random.nextInt(8) * random.nextInt(9000);
      chunks[i] = time;
      counts[i] = speculative ? 1 + random.nextInt(4) : 1;
    }
    Status status = STATUSES.get(random.nextInt(STATUSES.size()));
    int hole =
        status != Status.LOST && chunks.length > 0 && random.nextInt(10) == 0
            ? random.nextInt(chunks.length)
            : -1;
    long input = random.nextInt(9000);
    return new Truth(
        id,
        "model-" + random.nextInt(2),
        "tenant-" + random.nextInt(3),
        "node-" + random.nextInt(3),
        arrival,
        chunks,
        counts,
        hole,
        time + random.nextInt(2) * random.nextLong(900_000),
        status,
        input,
        (long) (input * random.nextDouble()),
        random.nextInt(50_000));
  }

  private void emit(Truth request, List<Event> events) {
    var who =
        new Attribution(
            request.model(), request.tenant(), request.node(), null, Map.of(), null, null);
    long arrival = request.arrivalMicros();
    int chunks = request.chunkMicros().length;
    if (request.status() != Status.LOST
        && request.hole() < 0
        && chunks > 0
        && random.nextInt(5) == 0) {
      Event.Tokens all = tokens(request, 0, chunks);
      events.add(
          new Event.Request(
              request.id(),
              arrival,
              all.timeMicros() - arrival,
              request.finishMicros() - arrival,
              all.gapsMicros(),
              all.counts(),
              who,
              outcome(request)));
      return;
    }
    events.add(new Event.Start(request.id(), arrival, who, request.input(), Map.of()));
    int longest = 1 + random.nextInt(40);
    for (int from = 0; from < chunks; ) {
      int limit = from <= request.hole() ? request.hole() : chunks;
      int to = Math.min(limit, from + 1 + random.nextInt(longest));
      if (to > from) {
        events.add(tokens(request, from, Math.min(limit, to + random.nextInt(3))));
      }
      from = Math.max(to, from + 1);
    }
    if (request.status() != Status.LOST) {
      events.add(
          new Event.End(
              request.id(), request.finishMicros(), chunks, Attribution.NONE, outcome(request)));
    }
  }

  private static Outcome outcome(Truth request) {
    var tokens =
        new StatedTokens(request.input(), request.cached(), null, request.output(), null, null);
    return new Outcome(
        request.status(),
        null,
        null,
        tokens,
        null,
        false,
        true,
        Map.of("queue", request.queueMicros()));
  }

  private static Event.Tokens tokens(Truth request, int from, int to) {
    long[] times = request.chunkMicros();
    long[] gaps = IntStream.range(from + 1, to).mapToLong(i -> times[i] - times[i - 1]).toArray();
    return new Event.Tokens(
        request.id(), times[from], from, gaps, Arrays.copyOfRange(request.counts(), from, to));
  }
}
