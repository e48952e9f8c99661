package dev.tachline.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.api.ReportJson;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.oracle.UnrulyFleet;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.assembly.BoundedAssembler;
import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScratchFileTest {
  private static final long NOW_MICROS = 1_772_445_600_000_000L;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {0, 3000, 50_000, 200_000})
  void tooLittleMemoryChangesNoResult(long maxBytes) throws IOException {
    List<Event> events = new ArrayList<>(new UnrulyFleet(maxBytes, 200).events());
    for (int i = 0; i < 60; i++) {
      Event request = request("traced" + i, i % 5 == 0 ? null : "trace", 2);
      events.addAll(i % 7 == 0 ? List.of() : List.of(request, request));
      events.add(new Event.Stages("traced" + i, NOW_MICROS, Map.of("queue", 10L + i)));
      events.add(new Event.Stages("traced" + i, NOW_MICROS, Map.of("queue", 9L, "tool", 5L)));
      events.add(new Event.Stages("traced" + i, NOW_MICROS, Map.of("tool", 7L)));
    }
    events.add(request("longer than a block", null, 100_000));
    Collections.shuffle(events, new Random(maxBytes));
    Report whole = new Report(GroupBy.DEFAULT);
    BatchAssembler unbounded = new BatchAssembler(Policy.DEFAULT, whole::add, whole::merge);
    long duplicates =
        events.stream().filter(event -> unbounded.accept(event) == Disposition.DUPLICATE).count();
    unbounded.finish();

    Report piled = new Report(GroupBy.DEFAULT);
    try (var scratch = new ScratchFile(folder, maxBytes)) {
      BoundedAssembler bounded = scratch.assembler(Policy.DEFAULT, piled::add, piled::merge);
      events.forEach(bounded::accept);
      bounded.finish();

      assertThat(json(piled)).isEqualTo(json(whole));
      assertThat(bounded.duplicates()).isEqualTo(duplicates).isPositive();
      assertThat(bounded.unmatchedStages()).isEqualTo(unbounded.unmatchedStages()).isPositive();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFolderThatCannotBeWrittenIsNamedWithWhatToDo() throws IOException {
    try (var scratch = new ScratchFile(folder.resolve("missing"), 0)) {
      BoundedAssembler bounded = scratch.assembler(Policy.DEFAULT, record -> {}, (who, late) -> {});
      bounded.accept(request("first", null, 2));

      assertThatThrownBy(() -> bounded.accept(request("second", null, 100_000)))
          .isInstanceOf(CommandFailure.class)
          .hasMessageContaining("missing")
          .hasMessageContaining("-Djava.io.tmpdir=FOLDER");
    }
  }

  private static Event request(String id, String traceId, int gaps) {
    return new Event.Request(
        id,
        NOW_MICROS,
        100L,
        1000L,
        new long[gaps],
        null,
        new Attribution("model", null, null, null, Map.of(), null, traceId),
        Outcome.of(Status.OK, StatedTokens.of(5L, null)));
  }

  private static JsonNode json(Report report) {
    return ReportJson.of(report, "USD");
  }
}
