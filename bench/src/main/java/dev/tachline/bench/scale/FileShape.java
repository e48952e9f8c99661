package dev.tachline.bench.scale;

import static java.util.Objects.requireNonNull;

import dev.tachline.bench.load.Totals;
import dev.tachline.bench.load.Traffic;
import dev.tachline.bench.load.Workload;
import dev.tachline.core.event.Event;
import dev.tachline.schemas.json.EventJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** The ways in which a file of JSON Lines can hold the same number of tokens. */
enum FileShape {
  /** 32 tokens an event, in order of time. */
  BATCHED(Workload.BATCHED),
  /** One {@code request} event for each answer of 256 tokens. */
  REQUESTS(Workload.BATCHED.withTokensPerEvent(256)),
  /** As batched, with every end at the bottom, so that all requests are open at once. */
  ENDS_LAST(Workload.BATCHED),
  /** One {@code request} event for each answer of 8 tokens. */
  SHORT(Workload.BATCHED.withTokensPerRequest(8)),
  PER_TOKEN(Workload.PER_TOKEN);

  private static final long START_MICROS = 1_767_225_600_000_000L;

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  private final Workload workload;

  FileShape(Workload workload) {
    this.workload = workload;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Writes the file, and returns what is in it. */
  Totals write(Path file, long tokens) throws IOException {
    long requests = Math.max(1, tokens / workload.tokensPerRequest());
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
      if (this == REQUESTS || this == SHORT) {
        return writeWhole(out, Traffic.from(START_MICROS, workload, requests));
      }
      Predicate<Event> isEnd = Event.End.class::isInstance;
      List<Predicate<Event>> passes =
          this == ENDS_LAST ? List.of(isEnd.negate(), isEnd) : List.of(event -> true);
      Totals totals = Totals.NONE;
      for (Predicate<Event> pass : passes) {
        Traffic traffic = Traffic.from(START_MICROS, workload, requests);
        while (traffic.hasNext()) {
          Event event = traffic.next();
          if (pass.test(event)) {
            writeLine(out, event);
          }
        }
        totals = traffic.totals();
      }
      return totals;
    }
  }

  /** Joins each request's start, its one tokens event and its end. */
  @SuppressWarnings("NullAway") // Java 17 hides @Nullable on an array in another module's record.
  private static Totals writeWhole(OutputStream out, Traffic traffic) throws IOException {
    Map<String, Long> arrivals = new HashMap<>();
    Map<String, Event.Tokens> answers = new HashMap<>();
    while (traffic.hasNext()) {
      Event event = traffic.next();
      String id = event.requestId();
      if (event instanceof Event.Tokens tokens) {
        answers.put(id, tokens);
      } else if (event instanceof Event.End end) {
        long arrival = requireNonNull(arrivals.remove(id));
        Event.Tokens answer = requireNonNull(answers.remove(id));
        writeLine(
            out,
            new Event.Request(
                id,
                arrival,
                answer.timeMicros() - arrival,
                end.timeMicros() - arrival,
                answer.gapsMicros(),
                null,
                end.attribution(),
                end.outcome()));
      } else {
        arrivals.put(id, event.timeMicros());
      }
    }
    Totals pieces = traffic.totals();
    return pieces.plus(new Totals(pieces.requests() - pieces.events(), 0, 0, 0, 0, 0, 0));
  }

  private static void writeLine(OutputStream out, Event event) throws IOException {
    out.write(EventJson.write(event));
    out.write('\n');
  }
}
