package dev.tachline.flink;

import dev.tachline.app.topology.TestEngine;
import dev.tachline.app.topology.WorkedCasesContract;

/** The worked cases on Flink. */
class FlinkWorkedCasesIT extends WorkedCasesContract {
  @Override
  protected TestEngine engine(String yaml) {
    return new FlinkEngine(yaml, dir);
  }
}
