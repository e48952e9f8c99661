package dev.tachline.flink;

import dev.tachline.app.topology.ExactnessContract;
import dev.tachline.app.topology.TestEngine;

/** Late, bad and large input on Flink. */
class FlinkExactnessIT extends ExactnessContract {
  @Override
  protected TestEngine engine(String yaml) {
    return new FlinkEngine(yaml, dir);
  }
}
