package dev.tachline.flink.kafka;

import java.io.IOException;
import java.util.Collection;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.common.errors.InvalidPidMappingException;

/**
 * Lets a job start after Kafka has forgotten its last transaction, which by default takes a week.
 * Flink commits that one again at each restore, and Kafka's committer would fail the job for good.
 * Whether it had been committed is for {@link Continuity} to say.
 */
@SuppressWarnings("try") // Flink closes it, and declares what close throws.
record ForgivingCommitter(Committer<KafkaCommittable> kafka)
    implements Committer<KafkaCommittable> {
  @Override
  public void commit(Collection<CommitRequest<KafkaCommittable>> requests)
      throws IOException, InterruptedException {
    kafka.commit(requests.stream().map(ForgivingCommitter::forgivenIfRestored).toList());
  }

  @Override
  public void close() throws Exception {
    kafka.close();
  }

  private static CommitRequest<KafkaCommittable> forgivenIfRestored(
      CommitRequest<KafkaCommittable> request) {
    return request.getCommittable().getProducer().isPresent() ? request : new Restored(request);
  }

  private record Restored(CommitRequest<KafkaCommittable> request)
      implements CommitRequest<KafkaCommittable> {
    @Override
    public void signalFailedWithUnknownReason(Throwable fault) {
      if (ExceptionUtils.findThrowable(fault, InvalidPidMappingException.class).isPresent()) {
        request.signalAlreadyCommitted();
      } else {
        request.signalFailedWithUnknownReason(fault);
      }
    }

    @Override
    public KafkaCommittable getCommittable() {
      return request.getCommittable();
    }

    @Override
    public int getNumberOfRetries() {
      return request.getNumberOfRetries();
    }

    @Override
    public void signalFailedWithKnownReason(Throwable fault) {
      request.signalFailedWithKnownReason(fault);
    }

    @Override
    public void retryLater() {
      request.retryLater();
    }

    @Override
    public void updateAndRetryLater(KafkaCommittable committable) {
      request.updateAndRetryLater(committable);
    }

    @Override
    public void signalAlreadyCommitted() {
      request.signalAlreadyCommitted();
    }
  }
}
