package dev.tachline.topics.range;

import dev.tachline.core.event.Tally;
import dev.tachline.schemas.Topics;

/**
 * What reprocessing a range came to.
 *
 * @param cut requests that lie partly outside the range
 */
public record RangeTotals(Tally events, long cut) {
  public String toText(Reprocessing asked) {
    return "Reprocessed %d events into %s: %d accepted, %d duplicate, %d rejected.%nRequests cut by the range: %d%s"
        .formatted(
            events.read(),
            asked.outputPrefix(),
            events.accepted(),
            events.duplicate(),
            events.rejected(),
            cut,
            cut == 0
                ? "."
                : ", each named in " + new Topics(asked.outputPrefix()).deadLetters() + ".");
  }

  public String toJson(Reprocessing asked) {
    // A prefix has no character that JSON escapes.
    return "{\"output_prefix\":\"%s\",\"events\":{\"read\":%s,\"accepted\":%s,\"duplicate\":%s,\"rejected\":%s},\"cut_requests\":%s}"
        .formatted(
            asked.outputPrefix(),
            events.read(),
            events.accepted(),
            events.duplicate(),
            events.rejected(),
            cut);
  }
}
