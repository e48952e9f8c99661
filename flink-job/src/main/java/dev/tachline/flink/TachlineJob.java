package dev.tachline.flink;

import dev.tachline.flink.kafka.EventSource;
import dev.tachline.flink.kafka.OutputSink;
import dev.tachline.flink.kafka.RangeSource;
import dev.tachline.flink.operator.Operators;
import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.state.PartitionKeys;
import dev.tachline.flink.types.Arrival;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.flink.types.Parcel;
import dev.tachline.topics.range.Range;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;

/** Lays out the job. The operators' ids are part of the saved state, and must never change. */
public final class TachlineJob {
  private TachlineJob() {}

  /**
   * Creates the topics that are missing, sets what exactness needs on {@code env}, and adds the job
   * to it. The caller chooses the parallelism, the checkpoint folder and the restart strategy.
   *
   * @throws RefusedException if the job must not run, or Kafka or the registry gives no answer
   */
  public static void addTo(StreamExecutionEnvironment env, JobSettings settings) {
    FlinkSettings.requireCheckpointFolder(env);
    Plan plan = Planner.plan(settings);
    FlinkSettings.apply(env, settings.checkpointInterval(), plan.transactionTimeout());
    addTo(env, plan);
  }

  static void addTo(StreamExecutionEnvironment env, Plan plan) {
    int partitions = plan.partitions();
    int parallelism =
        env.getParallelism() < 1 ? partitions : Math.min(partitions, env.getParallelism());

    Range range = plan.range();
    // A range is read in one order across its partitions, which takes a single reader.
    int readers = range == null ? parallelism : 1;
    Source<Arrival, ?, ?> events =
        range == null ? EventSource.of(plan) : new RangeSource(plan, range);
    DataStream<Parcel> sorted =
        env.fromSource(events, WatermarkStrategy.noWatermarks(), "events", Arrival.TYPE)
            .uid("events")
            .setParallelism(readers)
            .transform("intake", Parcel.TYPE, Operators.intake(plan))
            .uid("intake")
            .setParallelism(readers);
    SingleOutputStreamOperator<Outgoing> join =
        keyed("join", sorted, partitions, parallelism, Operators.join(plan));
    DataStream<Outgoing> output =
        join.union(
            keyed(
                "merge",
                join.getSideOutput(Operators.SHARES),
                partitions,
                parallelism,
                Operators.merge(plan)));
    if (range == null) {
      output =
          output.union(
              keyed("judge", join.getSideOutput(Operators.REPORTS), 1, 1, Operators.judge(plan)));
    }
    // One writer, so that all topics commit together: a progress record vouches for the others.
    output
        .sinkTo(new OutputSink(plan))
        .name("output")
        .uid("output")
        .setParallelism(1)
        .setMaxParallelism(1);
  }

  private static SingleOutputStreamOperator<Outgoing> keyed(
      String name,
      DataStream<Parcel> input,
      int partitions,
      int parallelism,
      OneInputStreamOperatorFactory<Parcel, Outgoing> operator) {
    return input
        .keyBy(new PartitionKeys(partitions), Types.INT)
        .transform(name, Outgoing.TYPE, operator)
        .uid(name)
        .setParallelism(parallelism)
        .setMaxParallelism(partitions);
  }
}
