package dev.tachline.app.deadletters;

import dev.tachline.app.route.Refusal;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.gateway.publish.Delivery;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.gateway.publish.PublishException;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.query.DeadLetterSearch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts dead letters that would now be accepted back on the events topic. There they meet the same
 * duplicate check as any event, so a replay that is cut short can safely be run again.
 */
public record Replay(EventPublisher publisher, WireFormat wire, Topics topics) {

  /** What became of one letter. It was sent unless there is a hindrance. */
  record Outcome(String id, @Nullable Hindrance hindrance, @Nullable String explanation) {}

  /** Returns once Kafka has what was sent. A dry run sends nothing. */
  List<Outcome> run(List<DeadLetterSearch.Stored> letters, boolean dryRun) {
    try {
      Delivery delivery = publisher.begin();
      List<Outcome> outcomes = new ArrayList<>();
      for (DeadLetterSearch.Stored stored : letters) {
        outcomes.add(replay(stored, dryRun ? null : delivery));
      }
      delivery.await();
      return outcomes;
    } catch (PublishException | RegistryUnavailableException e) {
      throw new Refusal(503, e.getMessage() + " Replay again later: repeats count once.");
    }
  }

  private Outcome replay(DeadLetterSearch.Stored stored, @Nullable Delivery delivery)
      throws PublishException {
    String id = stored.letter().id();
    Optional<Hindrance> hindrance = Hindrance.of(stored, topics.events());
    if (hindrance.isPresent()) {
      return new Outcome(id, hindrance.get(), hindrance.get().explanation());
    }
    try {
      Event event = wire.decodeEvent(stored.letter().payload(), null);
      if (event instanceof Event.Heartbeat) {
        return new Outcome(id, Hindrance.NOT_AN_EVENT, Hindrance.NOT_AN_EVENT.explanation());
      }
      event.requireNotAheadOf(Micros.of(Instant.now()));
      if (delivery != null) {
        delivery.event(event);
      }
      return new Outcome(id, null, null);
    } catch (InvalidEventException e) {
      return new Outcome(id, Hindrance.REJECTED_AGAIN, e.reason());
    }
  }
}
