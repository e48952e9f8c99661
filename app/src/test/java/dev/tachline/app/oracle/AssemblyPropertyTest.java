package dev.tachline.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.ExpectedSummary;
import dev.tachline.app.api.ReportJson;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Order, repeats, batching and restarts change nothing. */
class AssemblyPropertyTest {
  static IntStream seeds() {
    return IntStream.range(0, 30);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aFileGivesTheExactSummary(int seed) {
    UnrulyFleet fleet = new UnrulyFleet(seed, 1 + seed * 20);
    Report report = new Report(GroupBy.parse("tenant"));
    BatchAssembler assembler = new BatchAssembler(Oracle.POLICY, report::add);

    fleet.events().forEach(assembler::accept);
    assembler.finish();

    ExpectedSummary.assertMatches(
        Oracle.summary(fleet.requests(), "tenant"), ReportJson.of(report, "USD"));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aLivePipelineGivesItTooThroughRestartsSpillsAndRevisions(int seed) {
    Random random = new Random(seed);
    UnrulyFleet fleet = new UnrulyFleet(seed, 100);
    // Lost comes quickly, so that many requests are revised. Pieces are awaited to the end.
    Timeouts timeouts =
        new Timeouts(
            Duration.ofSeconds(seed % 2 == 0 ? 5 : 200),
            Duration.ofSeconds(200),
            Duration.ofDays(1));
    Policy policy =
        new Policy(List.of(), List.of(), Oracle.POLICY.prices(), timeouts, Duration.ofSeconds(10));
    SimulatedEngine engine =
        new SimulatedEngine(policy, Long.MAX_VALUE, seed % 3 == 0 ? 30_000 : Long.MAX_VALUE);
    List<Event> events = fleet.events();

    for (int i = 0; i < events.size(); i++) {
      engine.send(events.get(i));
      if (i % (events.size() / 100) == 0) {
        engine.beat();
      }
      if (random.nextInt(20) == 0) {
        engine.commit(random.nextInt(10) == 0);
        if (random.nextInt(5) == 0) {
          engine.restart();
        }
      }
    }
    engine.run(220);

    engine.published.assertAgreesWith(fleet.requests(), events.size());
    assertThat(engine.published.requests.stream().anyMatch(record -> record.revision() > 0))
        .isEqualTo(seed % 2 == 0);
  }
}
