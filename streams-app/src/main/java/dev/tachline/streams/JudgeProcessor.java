package dev.tachline.streams;

import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Report;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Feeds the {@link Judge} from the reports topic, which has one partition. */
final class JudgeProcessor extends JournaledProcessor<Judge> {
  static final String NAME = "judge";

  private final Wiring wiring;

  JudgeProcessor(Wiring wiring) {
    super(NAME, wiring.pace());
    this.wiring = wiring;
  }

  @Override
  Judge create(ProcessorContext<byte[], byte[]> context) {
    return new Judge(wiring.policy(), wiring.alerts(), new Outlet(context, wiring));
  }

  @Override
  void apply(
      Judge judge,
      RecordMetadata source,
      long offset,
      long appendMillis,
      byte[] value,
      Headers headers) {
    judge.add(Report.decode(value), System.currentTimeMillis() * 1000);
  }
}
