package dev.tachline.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.topology.Answers;
import dev.tachline.app.topology.TestTopics;
import dev.tachline.app.topology.UnrulyStream;
import dev.tachline.app.topology.WorkedCasesContract;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.range.RangeTotals;
import dev.tachline.topics.range.Reprocessing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Both engines get the same bytes on the same partitions, and must publish the same, also when
 * Flink reprocesses them.
 */
class SameAsStreamsIT {
  @Test
  void theWorkedCasesAndAnUnrulyStreamGiveTheSameRecords(@TempDir Path dir) throws IOException {
    SharedServer server = SharedServer.get();
    try (TestTopics streams =
            new TestTopics(
                server.kafka(), new Topics(SharedServer.STREAMS_PREFIX), server.registry());
        FlinkEngine flink = new FlinkEngine(SharedServer.yaml(), dir)) {
      flink.parallelism = 3;
      flink.start();

      UnrulyStream.play(List.of(streams, flink), workedCases());

      Answers.of(flink).assertSameAs(Answers.of(streams));

      flink.stop();
      Topics again = new Topics(SharedServer.freshPrefix());
      RangeTotals totals =
          flink.reprocess(SharedServer.yaml(), new Reprocessing(null, null, again.prefix()));
      assertThat(totals).isEqualTo(new RangeTotals(streams.out.tally(), 0));
      try (TestTopics result = new TestTopics(server.kafka(), again, server.registry())) {
        result.await(() -> Answers.of(result).assertSameAs(Answers.of(streams)));
      }
    }
  }

  private static List<String> workedCases() throws IOException {
    List<String> all = new ArrayList<>();
    for (Path folder : WorkedCasesContract.cases()) {
      for (String line : Files.readAllLines(folder.resolve("events.jsonl"))) {
        // Several cases use the same ids.
        all.add(line.replaceAll("(\"request_id\": ?\")(?!\")", "$1" + folder.getFileName()));
      }
    }
    return all;
  }
}
