package dev.tachline.core.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.Events;
import dev.tachline.core.assembly.LiveAssembler;
import dev.tachline.core.assembly.MapRequestStore;
import dev.tachline.core.assembly.Retraction;
import dev.tachline.core.assembly.StageSamples;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CombinerTest implements LiveAssembler.Listener, Combiner.Output {
  private final MapRequestStore store = new MapRequestStore();
  private final List<Long> openByWindow = new ArrayList<>();
  private final Combiner combiner = new Combiner(Policy.DEFAULT, 0, 1 << 20, this);
  private final LiveAssembler live =
      new LiveAssembler(Policy.DEFAULT, store, this, () -> Long.MAX_VALUE);

  /** Ten arrive in a second, so Little's law gives one open request for every 100 ms they last. */
  @ParameterizedTest
  @CsvSource({"500, 5", "3000, 30"})
  void openRequestsFollowLittlesLawHoweverShortTheyAre(long lastsMillis, long open) {
    for (long millis = 50; millis < 32_000; millis += 100) {
      long nowMicros = Events.at(millis);
      live.accept(
          new Event.Start("r" + millis, nowMicros, Attribution.of("llama", "acme"), 1L, Map.of()),
          nowMicros);
      if (millis > lastsMillis) {
        live.accept(new Events("r" + (millis - lastsMillis)).end(millis, 0), nowMicros);
      }
      combiner.advanceTo(Events.at(millis + 50), live);
    }

    assertThat(openByWindow).containsExactly(open, open, open);
  }

  @Override
  public void partial(Partial partial) {
    if (partial.key().scope() == WindowKey.Scope.TENANT
        && partial.key().startMicros() >= Events.ARRIVAL) {
      openByWindow.add(partial.summary().count(Count.OPEN));
    }
  }

  @Override
  public void arrived(Identity identity, long arrivalMicros) {
    combiner.arrived(identity, arrivalMicros);
  }

  @Override
  public void closed(RequestRecord record, Retraction replaced) {
    combiner.add(record);
  }

  @Override
  public void usage(UsagePart part) {}

  @Override
  public void spilled() {}

  @Override
  public void staged(LateStages stages, StageSamples samples) {}

  @Override
  public void evicted(int requests) {}
}
