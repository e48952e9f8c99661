package dev.tachline.flink.plan;

import dev.tachline.schemas.Topics;
import dev.tachline.topics.range.Range;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the job does. It travels to every operator, and is made anew for each submission.
 *
 * @param firstOffsets where each events partition begins, unless saved state says otherwise
 * @param range null unless the job is bounded
 * @param predecessor the last receipt of the job that this one takes over from
 * @param partTag begins every part id, so that none equals one from an earlier run
 */
public record Plan(
    Services services,
    String sourcePrefix,
    String outputPrefix,
    List<Long> firstOffsets,
    @Nullable Range range,
    @Nullable Receipt predecessor,
    String partTag,
    Duration transactionTimeout)
    implements Serializable {

  public Topics source() {
    return new Topics(sourcePrefix);
  }

  public Topics output() {
    return new Topics(outputPrefix);
  }

  public int partitions() {
    return firstOffsets.size();
  }
}
