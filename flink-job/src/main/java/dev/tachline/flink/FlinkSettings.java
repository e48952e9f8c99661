package dev.tachline.flink;

import dev.tachline.flink.plan.RefusedException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Flink's own settings: defaults that the user's replace, and then what cannot change. */
final class FlinkSettings {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          // A day of finished requests does not fit on the heap.
          "state.backend.type", "rocksdb",
          "state.backend.rocksdb.use-bloom-filter", "true",
          "execution.checkpointing.incremental", "true",
          "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
          // If Kafka gave up on the last checkpoint's transaction, the one before it still fits.
          "execution.checkpointing.num-retained", "3");

  private FlinkSettings() {}

  static void requireCheckpointFolder(StreamExecutionEnvironment env) {
    if (env.getConfiguration().getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY).isEmpty()) {
      throw new RefusedException(
          "The job has nowhere to keep its checkpoints. Set execution.checkpointing.dir to a folder that every task manager reaches.");
    }
  }

  static void apply(
      StreamExecutionEnvironment env, Duration interval, Duration transactionTimeout) {
    Configuration settings = new Configuration();
    Map<String, String> given = env.getConfiguration().toMap();
    DEFAULTS.forEach((key, value) -> settings.setString(key, given.getOrDefault(key, value)));
    settings.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING);
    settings.set(PipelineOptions.GENERIC_TYPES, false);
    settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, interval);
    settings.set(
        CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE);
    settings.set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true);
    // Records in flight would lose their order at another parallelism, and a clock could overtake.
    settings.set(CheckpointingOptions.ENABLE_UNALIGNED, false);
    // Kafka aborts a transaction that waits too long for its checkpoint, so start again before
    // that.
    settings.set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, 0);
    settings.set(
        CheckpointingOptions.CHECKPOINTING_TIMEOUT,
        Collections.min(
            List.of(
                env.getConfiguration().get(CheckpointingOptions.CHECKPOINTING_TIMEOUT),
                transactionTimeout.dividedBy(3))));
    env.configure(settings);
  }
}
