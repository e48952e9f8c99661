package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStateTest {
  @Test
  void stateIsKeptUntilOneOfItsChangelogsIsReplaced(@TempDir Path folder) throws IOException {
    Path state = folder.resolve("streams/a.internal.streams");
    Path otherPrefix = Files.createDirectories(folder.resolve("streams/b.internal.streams"));
    assertThat(LocalState.dropUnlessOf(Set.of("join 1"), state)).isFalse();
    Path task = Files.createDirectories(state.resolve("0_0"));

    assertThat(LocalState.dropUnlessOf(Set.of("join 1", "added 2"), state)).isFalse();
    assertThat(task).exists();

    assertThat(LocalState.dropUnlessOf(Set.of("join 1", "added 3"), state)).isTrue();
    assertThat(task).doesNotExist();
    assertThat(otherPrefix).exists();
    assertThat(LocalState.dropUnlessOf(Set.of("join 1", "added 3"), state)).isFalse();
  }
}
