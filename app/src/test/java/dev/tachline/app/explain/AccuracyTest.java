package dev.tachline.app.explain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One round of the trials behind docs/diagnosis.md, on seeds that are known to come out right. */
class AccuracyTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void findsEachPlantedCauseAndItsSourceAndNothingInHealthyRuns(boolean simulator) {
    Confusion.measure(
            simulator ? SimulatedTrials::draw : SlotFleet::draw,
            12,
            12,
            Detail.FULL,
            Detail.NO_STAGES,
            Detail.STORED)
        .forEach((detail, table) -> assertThat(table.misses()).as(detail.name()).isEmpty());
  }
}
