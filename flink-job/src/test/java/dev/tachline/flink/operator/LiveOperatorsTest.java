package dev.tachline.flink.operator;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.flink.operator.OperatorRig.BEGIN_MICROS;
import static dev.tachline.flink.operator.OperatorRig.WIRE;
import static dev.tachline.flink.operator.OperatorRig.homeOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.topics.Destination;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LiveOperatorsTest {
  @Test
  void openRequestsDuplicatesAndTheTallySurviveEveryChangeOfParallelism() throws Exception {
    List<String> ids = List.of("a", "b", "c", "d", "e", "f");
    assertThat(ids.stream().map(OperatorRig::homeOf)).contains(0, 1);
    try (OperatorRig rig = new OperatorRig(null)) {
      for (String id : ids) {
        rig.append(start(id, BEGIN_MICROS));
      }
      rig.restoreJoins(2);
      for (String id : ids) {
        rig.append(chunk(id, 0, BEGIN_MICROS + 250_000));
        rig.append(end(id, 1, BEGIN_MICROS + 300_000));
      }
      rig.restoreJoins(1);
      for (String id : ids) {
        rig.append(start(id, BEGIN_MICROS));
      }
      rig.run(12);

      assertThat(rig.published(Destination.REQUESTS, WIRE.requests()))
          .hasSize(6)
          .allMatch(record -> record.latency().ttftMicros() == 250_000);
      assertThat(rig.tally()).isEqualTo(new Tally(18, 6, 0));
      assertThat(rig.published(Destination.USAGE, WIRE.usage()))
          .hasSize(6)
          .allMatch(part -> part.id().startsWith("tag-"));
      assertThat(rig.published(Destination.WINDOWS, WIRE.windows()))
          .allMatch(part -> part.id().startsWith("tag-"))
          .filteredOn(part -> part.key().tenant() != null)
          .extracting(part -> part.summary().requests())
          .containsExactly(1L, 1L, 1L, 1L, 1L, 1L);
    }
  }

  @Test
  void aMisplacedEventJoinsItsRequestAndIsCounted() throws Exception {
    try (OperatorRig rig = new OperatorRig(null)) {
      rig.append(start("a", BEGIN_MICROS));
      rig.append(1 - homeOf("a"), WIRE.encodeEvent(end("a", 0, BEGIN_MICROS + 1000)));
      rig.run(2);

      assertThat(rig.published(Destination.REQUESTS, WIRE.requests()))
          .extracting(RequestRecord::status)
          .containsExactly(Status.OK);
      assertThat(rig.progress()).extracting(Progress::rerouted).containsExactlyInAnyOrder(0L, 1L);
    }
  }

  @Test
  void aDamagedRecordIsRejectedOnceOnEitherPartition() throws Exception {
    byte[] whole = WIRE.encodeEvent(start("a", BEGIN_MICROS));
    try (OperatorRig rig = new OperatorRig(null)) {
      rig.append(0, Arrays.copyOf(whole, whole.length - 3));
      rig.append(1, Arrays.copyOf(whole, whole.length - 3));
      rig.run(2);

      assertThat(rig.published(Destination.DEAD_LETTERS, WIRE.deadLetters()))
          .extracting(DeadLetter::partition, DeadLetter::fault)
          .containsExactlyInAnyOrder(tuple(0, Fault.MALFORMED), tuple(1, Fault.MALFORMED));
      assertThat(rig.tally()).isEqualTo(new Tally(0, 0, 2));
    }
  }

  @Test
  void eachCheckpointSaysHowFarEveryPartitionWasRead() throws Exception {
    try (OperatorRig rig = new OperatorRig(null)) {
      rig.run(3);
      rig.append(1, "junk".getBytes(UTF_8));
      rig.restoreJoins(1);

      assertThat(rig.sunk()).contains(new Outgoing.Position(0, 3), new Outgoing.Position(1, 4));
    }
  }
}
