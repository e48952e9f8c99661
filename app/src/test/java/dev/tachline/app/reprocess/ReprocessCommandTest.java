package dev.tachline.app.reprocess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.alerts.Configured;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.simulate.CommandRun;
import dev.tachline.topics.range.Range;
import dev.tachline.topics.range.Reprocessing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReprocessCommandTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--json | Missing required option",
        "--output-prefix=tachline | billed twice",
        "--output-prefix=../up | cannot begin a topic's name",
        "--output-prefix=t --from=yesterday | is not a time with a zone",
        "--output-prefix=t --to=+999999999-01-01T00:00:00Z | is not a time with a zone",
        "--output-prefix=t --from=2026-03-02T10:00:00Z --to=2026-03-02T11:00:00+01:00 | is empty",
        "--output-prefix=t --hand-over --to=2026-03-02T10:00:00Z | would lose the events",
        "--output-prefix=t --delete --hand-over | does not go with",
        "--output-prefix=t --registry=registry:8081 | URL"
      })
  void badUsageIsRefusedBeforeKafkaIsAsked(String options, String advice) {
    CommandRun run =
        CommandRun.of((Object[]) ("reprocess --kafka=127.0.0.1:0 " + options).split(" "));

    assertThat(run.err()).contains(advice);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void aRunGoesOnOnlyUnderTheTermsThatDecideItsResults() {
    Range range = new Range(List.of(0L, 10L), List.of(5L, 10L), List.of(60L, 50L), 7);
    Bookmark begun = Bookmark.atStart(terms("labels: [gpu]"), range).at(List.of(20L, 15L), false);

    Bookmark read = Bookmark.decode(begun.encode());

    assertThat(read).isEqualTo(begun);
    assertThat(read.percentFed()).isEqualTo(25);
    assertThat(read.differences(terms("labels: [gpu]\nretention: {windows: 3d}"))).isEmpty();
    assertThat(
            read.differences(
                terms("window: 5s\ntimeouts: {lost: 1m}\nslos: [{name: a, targets: {ttft: 1s}}]")))
        .containsExactly("SLOs or prices", "labels", "timeouts", "window");
  }

  @Test
  void aBookmarkOfTheFirstReleaseIsRead() {
    byte[] saved =
        HexFormat.of().parseHex("010672756e020c77696e646f770a50543130530202020402120e020a02");

    Range range = new Range(List.of(1L), List.of(2L), List.of(9L), 7);
    assertThat(Bookmark.decode(saved))
        .isEqualTo(new Bookmark("run", Map.of("window", "PT10S"), range, List.of(5L), true));
  }

  @Test
  void aFolderOfSomeoneElsesIsNeitherUsedNorDeleted() throws IOException {
    Path notes = Files.createDirectory(dir.resolve("reprocess-trial")).resolve("notes.txt");
    Files.writeString(notes, "mine");

    assertThatThrownBy(() -> WorkFolder.open(dir, "trial"))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContaining("not Tachline's");
    assertThat(notes).hasContent("mine");
  }

  private static Map<String, String> terms(String yaml) {
    return new Job(Configured.from(yaml), "", new Reprocessing(null, null, "trial"), false)
        .terms("id");
  }
}
