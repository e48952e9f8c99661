package dev.tachline.core.assembly;

import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * What is kept of a closed, traced request, so that stages can still reach its window and its row.
 *
 * @param counted where it was counted, with the stages that it has so far
 * @param sampled summaries hold its stages
 */
record StageTarget(StageSamples counted, boolean sampled) {
  static StageTarget of(RequestRecord record, Policy policy) {
    Identity who = record.identity();
    Map<String, String> labels = new HashMap<>(who.labels());
    labels.keySet().retainAll(policy.labels());
    return new StageTarget(
        new StageSamples(
            new Identity(who.model(), who.tenant(), who.node(), who.useCase(), labels, null, null),
            record.judgement().slo(),
            policy.window(),
            record.finishMicros(),
            record.stagesMicros()),
        StageRules.isSampled(record));
  }

  StageTarget with(Map<String, Long> stagesMicros) {
    return new StageTarget(
        new StageSamples(
            counted.series(),
            counted.slo(),
            counted.window(),
            counted.finishMicros(),
            stagesMicros),
        sampled);
  }

  void write(StateWriter out) {
    SeriesState.write(out, counted.series());
    out.text(counted.slo());
    out.number(counted.window().toSeconds());
    out.number(counted.finishMicros());
    out.map(counted.stagesMicros(), out::number);
    out.flag(sampled);
  }

  static StageTarget read(StateReader in) {
    Identity series = SeriesState.read(in);
    return new StageTarget(
        new StageSamples(
            series, in.text(), Duration.ofSeconds(in.number()), in.number(), in.map(in::number)),
        in.flag());
  }
}
