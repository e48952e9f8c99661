package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class PartTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Lifetime lifetime = new Lifetime();
  private final List<String> closed = new CopyOnWriteArrayList<>();
  private final Part<String> first = new Part<>("first", lifetime, closed::add);
  private final Part<String> second = new Part<>("second", lifetime, closed::add);

  @Test
  void theFirstFaultEndsTheServerAndWhatNeededThatPartNeverStarts() {
    RuntimeException fault = new IllegalStateException("No disk.");
    second.begin(() -> first.await() + " and second");
    first.begin(
        () -> {
          throw fault;
        });

    assertThat(lifetime.awaitEnd()).contains(new Lifetime.Fault("first", fault));
    Part.stop(PATIENCE, first, second);
    assertThat(closed).isEmpty();
  }

  @Test
  void aPartThatIsStillStartingIsClosedOnceItHasStarted() {
    CompletableFuture<String> slow = new CompletableFuture<>();
    first.begin(slow::join);
    assertThat(first.delay()).contains("The first has not started yet.");
    assertThat(second.delay()).isEmpty();

    lifetime.stop();
    second.begin(() -> String.valueOf(slow.complete("late")));
    Part.stop(PATIENCE, first);

    assertThat(closed).containsExactly("late");
    assertThat(lifetime.awaitEnd()).isEmpty();
  }

  @Test
  void aPartThatHangsIsLeftBehind() {
    CompletableFuture<Void> release = new CompletableFuture<>();
    Part<String> stuck = new Part<>("stuck", lifetime, part -> release.join());
    stuck.begin(() -> "stuck");
    first.begin(() -> "first");

    Part.stop(Duration.ofMillis(10), stuck);
    Part.stop(PATIENCE, first);

    assertThat(closed).containsExactly("first");
    release.complete(null);
  }

  @Test
  void aLaterFaultEndsTheServerButACleanStopDoesNot() {
    first.failWith(CompletableFuture.completedFuture(null));
    assertThat(lifetime.isOver()).isFalse();

    second.failWith(CompletableFuture.failedFuture(new IllegalStateException()));
    assertThat(lifetime.awaitEnd().orElseThrow().part()).isEqualTo("second");
  }
}
