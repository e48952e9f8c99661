package dev.tachline.app.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompletionTest {
  private static final String PRESS_TAB =
      """
      source ./completion
      COMP_LINE=$1 COMP_WORDS=($1)
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _complete_tachline
      printf '%s\\n' "${COMPREPLY[@]}"
      """;

  @TempDir Path folder;

  @Test
  void bashCompletesCommandsAndTheirOptions() throws Exception {
    Files.writeString(folder.resolve("completion"), Packager.completion());

    assertThat(offers("tachline se")).containsExactlyInAnyOrder("serve", "send");
    assertThat(offers("tachline proxy --up")).contains("--upstream");
  }

  private Stream<String> offers(String typed) throws Exception {
    return Program.run(folder, "bash", "-c", PRESS_TAB, "bash", typed).lines();
  }
}
