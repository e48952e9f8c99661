package dev.tachline.flink.operator;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.flink.operator.OperatorRig.BEGIN_MICROS;
import static dev.tachline.flink.operator.OperatorRig.WIRE;
import static dev.tachline.flink.operator.OperatorRig.homeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.UsagePart;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.topics.Destination;
import dev.tachline.topics.range.Range;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CutsTest {
  private static final long END_MICROS = BEGIN_MICROS + 700_000_000;

  @Test
  void requestsCutByEitherEndAreReportedOnceAndCountNowhere() throws Exception {
    try (OperatorRig rig = new OperatorRig(afterOneRecordOn(homeOf("early")))) {
      rig.append(start("early", BEGIN_MICROS));
      rig.append(chunk("early", 0, BEGIN_MICROS + 1));
      rig.restoreJoins(2);
      rig.append(end("early", 1, BEGIN_MICROS + 2));
      rig.append(instant("whole", "acme", BEGIN_MICROS));
      rig.append(start("late", BEGIN_MICROS));
      rig.endInput();

      assertThat(cutIn(rig)).containsExactly("early", "late");
      assertThat(rig.published(Destination.REQUESTS, WIRE.requests()))
          .extracting(RequestRecord::requestId)
          .containsExactly("whole");
      assertThat(rig.published(Destination.USAGE, WIRE.usage()))
          .extracting(UsagePart::requests)
          .containsExactly(1L);
      assertThat(rig.published(Destination.WINDOWS, WIRE.windows()))
          .filteredOn(part -> part.summary().requests() > 0 && part.key().tenant() != null)
          .extracting(part -> part.key().tenant())
          .containsExactly("acme");
      assertThat(rig.tally()).isEqualTo(new Tally(4, 0, 0));
      assertThat(rig.progress())
          .extracting(Progress::clockMicros, Progress::openRequests)
          .containsOnly(tuple(END_MICROS, 0L));
      assertThat(rig.sunk())
          .noneMatch(
              each ->
                  each instanceof Outgoing.Entry entry
                      && entry.destination() == Destination.REPORTS);
    }
  }

  @Test
  void anEarlierEventCutsItsRequestEvenIfItsPartitionIsReadLater() throws Exception {
    int elsewhere = 1 - homeOf("early");
    try (OperatorRig rig = new OperatorRig(afterOneRecordOn(elsewhere))) {
      rig.append(chunk("early", 0, BEGIN_MICROS + 1));
      rig.append(elsewhere, WIRE.encodeEvent(start("early", BEGIN_MICROS)));
      rig.run(620);
      rig.endInput();

      assertThat(cutIn(rig)).containsExactly("early");
      assertThat(rig.published(Destination.REQUESTS, WIRE.requests())).isEmpty();
    }
  }

  @Test
  void aRequestThatTimesOutInsideTheRangeIsLost() throws Exception {
    try (OperatorRig rig = new OperatorRig(afterOneRecordOn(homeOf("before")))) {
      rig.append(instant("before", "acme", BEGIN_MICROS));
      rig.append(start("silent", BEGIN_MICROS));
      rig.run(620);
      rig.endInput();

      assertThat(cutIn(rig)).isEmpty();
      assertThat(rig.published(Destination.REQUESTS, WIRE.requests()))
          .extracting(RequestRecord::requestId, RequestRecord::status)
          .containsExactly(tuple("silent", Status.LOST));
    }
  }

  @Test
  void aPartitionThatWasAddedLaterDoesNotHoldUpEarlierTimeouts() throws Exception {
    List<Long> none = List.of(0L, 0L);
    try (OperatorRig rig =
        new OperatorRig(new Range(none, none, List.of(1000L, 1000L), END_MICROS))) {
      rig.append(0, WIRE.encodeEvent(start("silent", BEGIN_MICROS)));
      rig.run(620, 1);
      rig.append(end("silent", 0, BEGIN_MICROS + 1));
      rig.run(2);
      rig.endInput();

      assertThat(rig.published(Destination.REQUESTS, WIRE.requests()))
          .extracting(RequestRecord::status)
          .containsExactly(Status.LOST, Status.OK);
    }
  }

  private static Range afterOneRecordOn(int partition) {
    List<Long> first = partition == 0 ? List.of(1L, 0L) : List.of(0L, 1L);
    return new Range(List.of(0L, 0L), first, List.of(1000L, 1000L), END_MICROS);
  }

  private static Stream<String> cutIn(OperatorRig rig) {
    return rig.published(Destination.DEAD_LETTERS, WIRE.deadLetters()).stream()
        .filter(letter -> letter.fault() == Fault.CUT)
        .map(DeadLetter::requestId);
  }
}
