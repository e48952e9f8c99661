package dev.tachline.schemas.wire;

import dev.tachline.core.request.LateStages;
import java.io.IOException;

/** Writes and reads {@code late-stages.avsc}. */
final class LateStagesLayout {
  private LateStagesLayout() {}

  static void write(AvroOutput out, LateStages stages) throws IOException {
    out.text(stages.requestId());
    out.number(stages.finishMicros());
    out.map(stages.stagesMicros(), AvroOutput::number);
  }

  static LateStages read(AvroInput in) throws IOException {
    return new LateStages(in.text(), in.number(), in.map(AvroInput::number));
  }
}
