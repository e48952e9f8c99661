package dev.tachline.app.deadletters;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Reply;

/** Counts a replay's outcomes over all of its pages, and keeps a few examples of each kind. */
final class ReplayTally {
  private static final int MAX_EXAMPLES = 5;

  private final ObjectNode json = Reply.object();
  private final ObjectNode skipped = Reply.object();
  private long replayed;

  ReplayTally(boolean dryRun) {
    json.put("dry_run", dryRun);
  }

  void add(JsonNode outcome) {
    String kind = outcome.path("outcome").asText();
    if (kind.equals("replayed")) {
      replayed++;
      return;
    }
    ObjectNode group = skipped.withObjectProperty(kind);
    long letters = group.path("letters").asLong() + 1;
    group.put("letters", letters);
    if (letters <= MAX_EXAMPLES) {
      group.withArrayProperty("examples").add(outcome);
    }
  }

  /** Those replayed, now or before. */
  long delivered() {
    return replayed + skipped.path(Hindrance.ALREADY_REPLAYED.key()).path("letters").asLong();
  }

  JsonNode toJson() {
    return json.put("replayed", replayed).set("skipped", skipped);
  }
}
