package dev.tachline.gateway.simulate;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.summary.Summary;
import java.time.Instant;

/** Runs one fleet at several loads, to show how differently means and tails grow. */
public final class LoadSweep {
  private LoadSweep() {}

  /** What the scenario's fleet does at this rate, with no incident, under the default SLO. */
  public static Summary at(Scenario scenario, double ratePerSecond) {
    var summary = new Summary();
    var assembler = new BatchAssembler(Policy.DEFAULT, summary::add);
    new Simulation(
            scenario.withRate(ratePerSecond).withIncidents(),
            Instant.EPOCH,
            new Reporting(Reporting.Shape.WHOLE, false),
            assembler::accept)
        .run();
    assembler.finish();
    return summary;
  }
}
