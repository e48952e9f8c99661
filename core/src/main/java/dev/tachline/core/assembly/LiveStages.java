package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Event;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import java.util.Map;
import java.util.function.LongPredicate;

/**
 * Joins {@code stages} events to their requests without making any request wait. All of its state
 * is on the shelf, so it commits with the output, takes no heap and expires with the horizon.
 */
final class LiveStages {
  private final Shelf shelf;
  private final LongPredicate isPastHorizon;
  private final LiveAssembler.Listener listener;

  LiveStages(Shelf shelf, LongPredicate isPastHorizon, LiveAssembler.Listener listener) {
    this.shelf = shelf;
    this.isPastHorizon = isPastHorizon;
    this.listener = listener;
  }

  /** {@code atMicros} is the running time from which stages that must wait grow old. */
  Disposition accept(Event.Stages event, long atMicros) {
    Shelf.Closed closed = shelf.closed(event.requestId());
    boolean over =
        closed != null && closed.retraction() == null && !isPastHorizon.test(closed.atMicros());
    boolean added = over ? amend(requireNonNull(closed), event) : park(event, atMicros);
    return added ? Disposition.ACCEPTED : Disposition.DUPLICATE;
  }

  /** The record of a request that is closing, with any stages that were waiting for it. */
  RequestRecord complete(RequestRecord record) {
    Map<String, Long> waiting =
        StageRules.takesStages(record) ? waiting(record.requestId()) : Map.of();
    if (waiting.isEmpty()) {
      return record;
    }
    shelf.removeWaitingStages(record.requestId());
    return record.withStages(StageRules.merged(record.stagesMicros(), waiting));
  }

  private boolean park(Event.Stages event, long atMicros) {
    Map<String, Long> known = waiting(event.requestId());
    Map<String, Long> all = StageRules.merged(known, event.stagesMicros());
    if (all.size() == known.size()) {
      return false;
    }
    shelf.putWaitingStages(atMicros, event.requestId(), all);
    return true;
  }

  private Map<String, Long> waiting(String requestId) {
    return shelf.waitingStages(requestId, isPastHorizon);
  }

  private boolean amend(Shelf.Closed closed, Event.Stages event) {
    StageTarget target = closed.target();
    if (target == null) {
      return false;
    }
    Map<String, Long> known = target.counted().stagesMicros();
    Map<String, Long> news = StageRules.news(known.keySet(), event.stagesMicros());
    if (news.isEmpty()) {
      return false;
    }
    Map<String, Long> all = StageRules.merged(known, news);
    shelf.putClosed(
        RequestHash.of(event.requestId()),
        new Shelf.Closed(closed.atMicros(), closed.coverage(), null, target.with(all)));
    listener.staged(
        new LateStages(event.requestId(), target.counted().finishMicros(), all),
        target.sampled() ? target.with(news).counted() : null);
    return true;
  }
}
