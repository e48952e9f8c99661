package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.retention.Retention;
import dev.tachline.core.summary.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty store for each test, with a way to see it as a user's own SQL would. */
public abstract class OpenStore {
  @TempDir protected Path dir;
  protected Store store;

  /** Changes to these take hold at {@link #reopen}. */
  protected Retention retention = Retention.DEFAULT;

  List<RequestHook> extraHooks = List.of();

  private String url;
  private volatile Duration ahead = Duration.ZERO;

  abstract Engine engine();

  @BeforeEach
  protected final void openStore() {
    url = engine().freshUrl(dir);
    store = openAnother();
  }

  @AfterEach
  protected final void closeStore() {
    store.close();
  }

  protected String url() {
    return url;
  }

  protected void reopen() {
    store.close();
    store = openAnother();
  }

  /** Moves the store's clock on. */
  protected void pass(Duration time) {
    ahead = ahead.plus(time);
  }

  /** Deletes all that has outlived its retention. */
  protected void expire() {
    boolean more = true;
    while (more) {
      more = store.expire();
    }
  }

  /** Stores the requests and their windows, as a sink would. */
  protected void write(RequestRecord... requests) {
    write(Samples.batch(requests));
  }

  protected void write(DeadLetter... letters) {
    Batch batch = new Batch();
    batch.deadLetters.addAll(List.of(letters));
    write(batch);
  }

  protected void write(LateStages late) {
    Batch batch = new Batch();
    batch.lateStages.add(late);
    write(batch);
  }

  void write(Batch batch) {
    assertThat(store.write(batch, List.of())).isPresent();
  }

  protected Summary total() {
    return store.summary(Samples.allTime("none")).groups().get(0).summary();
  }

  protected void execute(String sql) {
    store.write(transaction -> transaction.update(sql));
  }

  /** Each row as its values with a space between. The columns must have different names. */
  protected List<String> select(String sql) {
    return store.read(
        transaction ->
            transaction.list(
                sql,
                List.of(),
                row -> {
                  StringJoiner values = new StringJoiner(" ");
                  for (String column : row.columns()) {
                    values.add(row.optionalText(column));
                  }
                  return values.toString();
                }));
  }

  final Store openAnother() {
    List<RequestHook> hooks =
        Stream.concat(RequestHook.installed().stream(), extraHooks.stream()).toList();
    return Store.open(url, retention, () -> Instant.now().plus(ahead), hooks);
  }

  /** Stores the pipeline's report that it has read all that was sent before this time. */
  protected void reportClock(Instant time) {
    write(Samples.progress(0, Micros.of(time), 1));
  }

  /** Merges every page, and returns how many parts there were. */
  protected long rollUp() {
    return rollUp(store);
  }

  static long rollUp(Store store) {
    long parts = store.read(PendingParts::count);
    long afterKey = RollUp.FIRST;
    while (afterKey != RollUp.DONE) {
      afterKey = store.rollUpPage(afterKey);
    }
    return parts;
  }
}
