package dev.tachline.app.explain;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Range;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.core.diagnosis.Question;
import dev.tachline.core.diagnosis.Split;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.query.RequestSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** {@code GET /api/v1/explain}. */
public final class ExplainRoute {
  static final String PATH = "/api/v1/explain";

  private ExplainRoute() {}

  public static List<Endpoint> endpoints(Store store) {
    var search = new RequestSearch(store);
    // One at a time, since each holds its requests in memory.
    var turn = new Object();
    return List.of(
        Endpoint.get(PATH, Access.TENANTS, "Why latency or errors got worse.")
            .takes("at", "window", "from", "to", "compare", "model", "tenant")
            .answer(
                call -> {
                  Question question = question(call);
                  synchronized (turn) {
                    return Reply.json(
                        ExplanationJson.of(new StoredInquiry(search, question).answer()));
                  }
                }));
  }

  private static Question question(Call call) {
    Instant at = Questions.time("at", call.text("at"));
    Duration window = Questions.window("window", call.text("window"));
    Split split = Questions.split(call.text("compare"));
    Range range = call.range();
    Instant from = range.from();
    Instant to = range.to();
    if (from != null || to != null) {
      if (from == null || at != null || window != null) {
        throw new IllegalArgumentException(
            "Give either at, with an optional window, or from, with an optional to.");
      }
      at = from;
      window = to == null ? null : Duration.between(from, to);
    }
    if (at == null && (split == null || window != null)) {
      throw new IllegalArgumentException(
          "Give at, the time when things changed, or compare, as in compare=labels.version=v1,v2.");
    }
    if (call.ownTenant() != null && split != null && split.name().equals("tenant")) {
      throw new Refusal(403, "A tenant's key cannot compare tenants.");
    }
    return new Question(
        at, window, split, call.text("model"), call.text("tenant"), call.ownTenant() != null);
  }
}
