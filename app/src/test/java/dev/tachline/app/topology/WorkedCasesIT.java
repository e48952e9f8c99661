package dev.tachline.app.topology;

/** The worked cases on Kafka Streams. */
class WorkedCasesIT extends WorkedCasesContract {
  @Override
  protected TestEngine engine(String yaml) {
    return TestPipeline.configured(yaml, dir);
  }
}
