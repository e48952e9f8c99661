package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Joins the {@code stages} events of a finite input to their requests, in either order. */
final class BatchStages {
  private static final int WAITING_BYTES = 600;
  private static final int KIND_BYTES = 500;
  private static final int NAME_BYTES = 200;

  private final HashedIds completed;
  private final BiConsumer<Identity, Summary> output;
  private final Map<String, Map<String, Long>> waiting = new HashMap<>();

  /** Requests that are alike share an entry, whose position from 1 is their tag. */
  private final List<Kind> kinds = new ArrayList<>();

  private final Map<Kind, Integer> tags = new HashMap<>();
  private long kindBytes;

  private record Kind(Identity series, boolean sampled, Set<String> stages) {}

  BatchStages(HashedIds completed, BiConsumer<Identity, Summary> output) {
    this.completed = completed;
    this.output = output;
  }

  /** Says whether the event added anything. */
  boolean accept(Event.Stages event) {
    String id = event.requestId();
    if (completed.contains(id)) {
      int tag = completed.tagOf(id);
      return tag != 0 && amend(kinds.get(tag - 1), event);
    }
    Map<String, Long> known = waiting.getOrDefault(id, Map.of());
    Map<String, Long> all = StageRules.merged(known, event.stagesMicros());
    waiting.put(id, Map.copyOf(all));
    return all.size() > known.size();
  }

  /** Marks a request as completed, and gives its record any stages that were waiting for it. */
  RequestRecord complete(RequestRecord record) {
    if (!StageRules.takesStages(record)) {
      completed.add(record.requestId(), 0);
      return record;
    }
    Map<String, Long> early = waiting.remove(record.requestId());
    RequestRecord whole =
        early == null ? record : record.withStages(StageRules.merged(record.stagesMicros(), early));
    Identity who = record.identity();
    Identity series =
        new Identity(
            who.model(), who.tenant(), who.node(), who.useCase(), who.labels(), null, null);
    remember(
        record.requestId(),
        new Kind(series, StageRules.isSampled(record), Set.copyOf(whole.stagesMicros().keySet())));
    return whole;
  }

  int waiting() {
    return waiting.size();
  }

  long weightBytes() {
    return (long) waiting.size() * WAITING_BYTES + kindBytes;
  }

  /** Gives up the stages that wait for a request that has not completed. */
  void moveUnfinishedTo(Piles piles) {
    for (var entries = waiting.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<String, Map<String, Long>> entry = entries.next();
      if (!completed.contains(entry.getKey())) {
        piles.add(new Event.Stages(entry.getKey(), 0, entry.getValue()));
        entries.remove();
      }
    }
  }

  private boolean amend(Kind kind, Event.Stages event) {
    Map<String, Long> news = StageRules.news(kind.stages(), event.stagesMicros());
    if (news.isEmpty()) {
      return false;
    }
    Set<String> all = new HashSet<>(kind.stages());
    all.addAll(news.keySet());
    remember(event.requestId(), new Kind(kind.series(), kind.sampled(), all));
    if (kind.sampled()) {
      output.accept(kind.series(), StageSamples.summaryOf(news));
    }
    return true;
  }

  private void remember(String requestId, Kind kind) {
    Integer tag = tags.get(kind);
    if (tag == null) {
      kinds.add(kind);
      kindBytes += KIND_BYTES + NAME_BYTES * (kind.series().labels().size() + kind.stages().size());
      tag = kinds.size();
      tags.put(kind, tag);
    }
    completed.add(requestId, tag);
  }
}
