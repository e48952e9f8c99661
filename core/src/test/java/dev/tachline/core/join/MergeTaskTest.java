package dev.tachline.core.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.WindowPart;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTaskTest implements MergeTask.Output {
  private final List<Progress> published = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLastTotalsOfItsOwnJoinOutliveARestart(boolean snapshot) {
    Progress own = new Progress(0, 9_000_000, new Tally(5, 2, 1), 3, 0, 0, 4);
    MergeTask before = new MergeTask(0, 2, 1 << 20, this);
    before.message(new Message.Totals(own));
    StateWriter saved = new StateWriter();
    if (snapshot) {
      before.writeSnapshot(saved);
    } else {
      before.writeChanges(saved);
    }

    MergeTask after = new MergeTask(0, 2, 1 << 20, this);
    after.restore(saved.toBytes());
    after.message(new Message.Totals(new Progress(1, 9_000_000, Tally.ZERO, 0, 0, 0, 0)));

    assertThat(published).containsExactly(own);
  }

  @Override
  public void publish(Progress progress) {
    published.add(progress);
  }

  @Override
  public void window(WindowPart part) {}

  @Override
  public void spilled() {}
}
