package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoFolderTest {
  @TempDir Path path;

  @Test
  void aSecondDemoRemovesTheFirstOnesDataAndNothingElse(@TempDir Path elsewhere)
      throws IOException {
    Path notes = Files.writeString(path.resolve("notes.txt"), "mine");
    Path linked = Files.writeString(elsewhere.resolve("kept"), "mine");
    try (DataFolder folder = DataFolder.open(path)) {
      DemoFolder.claim(folder);
      Files.writeString(folder.database(), "simulated");
      Files.createSymbolicLink(Files.createDirectory(folder.broker()).resolve("link"), elsewhere);

      DemoFolder.claim(folder);

      assertThat(folder.database()).doesNotExist();
      assertThat(folder.broker()).doesNotExist();
      assertThat(List.of(notes, linked)).allMatch(Files::exists);
      assertThatThrownBy(() -> DemoFolder.requireOther(folder.path()))
          .hasMessageContaining("simulated");
    }
  }

  @Test
  void realDataIsLeftAlone() throws IOException {
    try (DataFolder folder = DataFolder.open(path)) {
      Files.writeString(folder.database(), "real");

      assertThatThrownBy(() -> DemoFolder.claim(folder)).hasMessageContaining("holds real data");

      assertThat(folder.database()).hasContent("real");
      DemoFolder.requireOther(folder.path());
    }
  }
}
