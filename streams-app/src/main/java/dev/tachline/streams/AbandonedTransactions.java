package dev.tachline.streams;

import static dev.tachline.topics.TopicSetup.await;

import dev.tachline.topics.TopicSetupException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.FenceProducersOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Aborts the open transaction of a stream thread that has dropped out of the group. Until it ends,
 * nobody can read past it, and Kafka would wait for the whole transaction timeout.
 *
 * <p>An abort is always safe: a thread that is still alive starts again from its last commit.
 */
final class AbandonedTransactions implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AbandonedTransactions.class);
  private static final long PERIOD_MILLIS = 2000;
  private static final int ANSWER_MILLIS = 5000;

  /** Most transactions are over long before this. */
  private static final long SUSPECT_MILLIS = 3000;

  private final Admin admin;
  private final String applicationId;
  private final Thread thread = new Thread(this::run, "tachline-abandoned-transactions");

  AbandonedTransactions(Admin admin, String applicationId) {
    this.admin = admin;
    this.applicationId = applicationId;
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /**
   * Those of the transactional ids that belong to no member, by the names that Kafka Streams gives
   * its clients. None if a member is named otherwise, as it is once {@code client.id} is set.
   */
  static List<String> among(List<String> open, List<String> clientIds, String applicationId) {
    String process = "(" + Pattern.quote(applicationId) + "-[0-9a-f-]{36})";
    Pattern member = Pattern.compile(process + "-StreamThread-([0-9]+)-consumer");
    Set<String> owned = new HashSet<>();
    for (String clientId : clientIds) {
      Matcher name = member.matcher(clientId);
      if (!name.matches()) {
        return List.of();
      }
      owned.add(name.group(1) + "-" + name.group(2));
    }
    return open.stream()
        .filter(id -> id.matches(process + "-[0-9]+") && !owned.contains(id))
        .toList();
  }

  private void run() {
    try {
      while (true) {
        Thread.sleep(PERIOD_MILLIS);
        abortOlderThan(SUSPECT_MILLIS, this::members);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** For a caller that knows that no stream thread is in the group. */
  void abortAll() {
    abortOlderThan(0, List::of);
  }

  private void abortOlderThan(long millis, Supplier<List<String>> members) {
    ListTransactionsOptions suspects =
        new ListTransactionsOptions()
            .filterStates(List.of(TransactionState.ONGOING))
            .filterOnDuration(millis)
            .timeoutMs(ANSWER_MILLIS);
    try {
      List<String> open =
          await(admin.listTransactions(suspects).all(), "list the transactions").stream()
              .map(TransactionListing::transactionalId)
              .filter(id -> id.startsWith(applicationId))
              .toList();
      // The members are read second, so that a thread which has just joined is among them.
      List<String> abandoned = open.isEmpty() ? open : among(open, members.get(), applicationId);
      if (!abandoned.isEmpty()) {
        var options = new FenceProducersOptions().timeoutMs(ANSWER_MILLIS);
        await(
            admin.fenceProducers(abandoned, options).all().thenApply(nothing -> abandoned),
            "abort transactions");
        LOG.info("Aborted what threads that left the group had not committed: {}", abandoned);
      }
    } catch (TopicSetupException e) {
      // Kafka aborts them by itself, only later.
      LOG.debug("{}", e.getMessage());
    }
  }

  private List<String> members() {
    return GroupSeat.membersOf(admin, applicationId).stream()
        .map(MemberDescription::clientId)
        .toList();
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
