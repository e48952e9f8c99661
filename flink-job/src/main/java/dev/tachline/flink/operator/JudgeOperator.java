package dev.tachline.flink.operator;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.state.Journaled;
import dev.tachline.flink.types.Outgoing;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.jspecify.annotations.Nullable;

/**
 * Applies the alert rules. A live job has exactly one, so the upkeep of its topics runs here too.
 */
@SuppressWarnings("serial") // Made on the task manager, and never serialized.
final class JudgeOperator extends JournaledOperator<Judge> {
  private @Nullable Upkeep upkeep;

  JudgeOperator(StreamOperatorParameters<Outgoing> given, Wiring wiring) {
    super(given, wiring, 1);
  }

  @Override
  Judge create(int partition) {
    return new Judge(wiring.config().policy(), wiring.config().alerts().rules(), outlet);
  }

  @Override
  Journaled stateOf(Judge judge) {
    return judge;
  }

  @Override
  public void open() throws Exception {
    super.open();
    upkeep = new Upkeep(wiring.plan(), wiring.wire());
  }

  @Override
  void apply(Judge judge, byte[] parcel) {
    requireNonNull(upkeep).requireSoleEngine();
    judge.add(Report.decode(parcel), System.currentTimeMillis() * 1000);
  }

  @Override
  public void close() throws Exception {
    if (upkeep != null) {
      upkeep.close();
    }
    super.close();
  }
}
