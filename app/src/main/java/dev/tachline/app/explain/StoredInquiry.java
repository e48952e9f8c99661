package dev.tachline.app.explain;

import dev.tachline.core.diagnosis.Explanation;
import dev.tachline.core.diagnosis.Inquiry;
import dev.tachline.core.diagnosis.Question;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.query.RequestFilter;
import dev.tachline.sinks.query.RequestOrder;
import dev.tachline.sinks.query.RequestSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Answers a question from the store, reading no further from the time in question than it needs.
 */
final class StoredInquiry {
  private static final long MINUTE_MICROS = 60_000_000;
  private static final int GROWTH = 4;
  private static final long FIRST_REACH_MICROS = 5 * MINUTE_MICROS / GROWTH;
  private static final long USUAL_REACH_MICROS = 20 * MINUTE_MICROS;
  private static final long LONGEST_REACH_MICROS = 320 * MINUTE_MICROS;
  private static final int ENOUGH_REQUESTS = 8000;

  /** Rows are found by their finish, which in a saturated fleet is long after their arrival. */
  private static final long LAG_MICROS = 10 * MINUTE_MICROS;

  private final RequestSearch search;
  private final Question question;
  private final Map<String, List<String>> fields;
  private long requests;

  StoredInquiry(RequestSearch search, Question question) {
    String model = question.model();
    this.search = search;
    this.question = question;
    this.fields = model == null ? Map.of() : Map.of("model", List.of(model));
  }

  Explanation answer() {
    Instant at = question.at();
    Duration window = question.window();
    long centreMicros = at == null ? latestFinishMicros() : Micros.of(at);
    long limitMicros = window == null ? LONGEST_REACH_MICROS : Micros.of(window);
    for (long reach = FIRST_REACH_MICROS; ; reach *= GROWTH) {
      Inquiry inquiry = read(centreMicros, Math.min(reach, limitMicros));
      boolean enough = window == null && reach >= USUAL_REACH_MICROS && requests >= ENOUGH_REQUESTS;
      if (enough || reach >= limitMicros || requests > Inquiry.MAX_REQUESTS) {
        return inquiry.conclude();
      }
    }
  }

  private Inquiry read(long centreMicros, long reachMicros) {
    var inquiry = new Inquiry(question);
    requests = 0;
    search.scan(
        RequestFilter.of(
            centreMicros - reachMicros, centreMicros + reachMicros + LAG_MICROS, fields),
        true,
        stored -> {
          Long arrival = stored.request().arrivalMicros();
          if (arrival != null && Math.abs(arrival - centreMicros) <= reachMicros) {
            requests++;
            inquiry.add(stored.request());
          }
        });
    return inquiry;
  }

  private long latestFinishMicros() {
    return search
        .page(
            RequestFilter.of(Long.MIN_VALUE, Long.MAX_VALUE, fields),
            new RequestOrder(null, true),
            null,
            1)
        .rows()
        .stream()
        .mapToLong(stored -> stored.request().finishMicros())
        .findFirst()
        .orElse(0);
  }
}
