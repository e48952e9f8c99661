package dev.tachline.flink.kafka;

import dev.tachline.flink.plan.Receipt;
import dev.tachline.flink.plan.Receipts;
import dev.tachline.flink.plan.RefusedException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a job back unless it begins exactly where the committed output ends. Any earlier would bill
 * requests twice, and any later would lose them.
 *
 * @param committed reads the last receipt in the output
 * @param patience how long a commit may take to show
 */
record Continuity(String prefix, Supplier<@Nullable Receipt> committed, Duration patience) {
  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final String OR_TAKE_OVER =
      " If there is none, start with no savepoint and pass --take-over, which goes on from the end of the output and forgets the requests that were open.";

  /** {@code own} is the receipt in the job's state if it was {@code restored}, else in its plan. */
  void require(@Nullable Receipt own, boolean restored) {
    long started = System.nanoTime();
    Receipt last = committed.get();
    while (sequenceOf(last) < sequenceOf(own) && System.nanoTime() - started < patience.toNanos()) {
      Receipts.pause(PAUSE);
      last = committed.get();
    }
    if (Objects.equals(own, last)) {
      return;
    }
    if (!restored) {
      throw new RefusedException(
          "The prefix %s already has output from a Flink job, and starting afresh would bill every request again. To reprocess a range, name an output prefix that is not in use. To go on, stop that job if it runs, and restore its latest checkpoint or the savepoint that stopped it.%s"
              .formatted(prefix, OR_TAKE_OVER));
    }
    if (sequenceOf(last) < sequenceOf(own)) {
      throw new RefusedException(
          "The restored state is from transaction %d, but the output under the prefix %s ends with transaction %d. The state belongs to other topics, or Kafka aborted the transaction while the job was down. Restore an earlier checkpoint, from transaction %d.%s"
              .formatted(
                  sequenceOf(own), prefix, sequenceOf(last), sequenceOf(last), OR_TAKE_OVER));
    }
    throw new RefusedException(
        "The restored state is from transaction %d, but a job has since written to the prefix %s, up to transaction %d. Going on would bill those requests again. Stop that job if it runs, and restore its latest checkpoint or the savepoint that stopped it.%s"
            .formatted(sequenceOf(own), prefix, sequenceOf(last), OR_TAKE_OVER));
  }

  private static long sequenceOf(@Nullable Receipt receipt) {
    return receipt == null ? 0 : receipt.sequence();
  }
}
