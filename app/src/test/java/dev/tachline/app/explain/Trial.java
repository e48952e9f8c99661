package dev.tachline.app.explain;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.diagnosis.Cause;
import dev.tachline.core.diagnosis.Explanation;
import dev.tachline.core.diagnosis.Finding;
import dev.tachline.core.diagnosis.Inquiry;
import dev.tachline.core.diagnosis.Question;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A run with a known truth.
 *
 * @param cause null if nothing got worse
 * @param node the planted source, or null if there is no single one
 */
record Trial(
    String name,
    @Nullable Cause cause,
    @Nullable String node,
    @Nullable String tenant,
    Instant at,
    List<RequestRecord> requests) {
  static List<RequestRecord> assemble(Consumer<Consumer<Event>> source) {
    List<RequestRecord> requests = new ArrayList<>();
    var assembler = new BatchAssembler(Policy.DEFAULT, requests::add);
    source.accept(assembler::accept);
    assembler.finish();
    return requests;
  }

  /** Of every twelve seeds, nine plant a cause each and three are healthy. */
  static @Nullable Cause causeOf(long seed) {
    return seed % 12 < 9 ? List.of(Cause.values()).get((int) (seed % 12)) : null;
  }

  List<Finding> findings(Detail detail) {
    return explain(after(at), detail).findings();
  }

  Explanation explain(Question question, Detail detail) {
    var inquiry = new Inquiry(question);
    requests.forEach(request -> inquiry.add(detail.reduce(request)));
    return inquiry.conclude();
  }

  /** The plain question: what is worse from this time on. */
  static Question after(Instant time) {
    return new Question(time, null, null, null, null, false);
  }
}
