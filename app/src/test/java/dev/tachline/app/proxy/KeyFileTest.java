package dev.tachline.app.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileTest {
  @Test
  void followsTheFileAndKeepsTheLastKeyWhileItHasNone(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("key"), "first\n");
    KeyFile key = new KeyFile(file);
    assertThat(key.current()).isEqualTo("first");

    Files.writeString(file, "\uFEFFsecond\r\n");
    assertThat(key.current()).isEqualTo("second");

    for (String noKey : new String[] {"", "two\nlines", "x".repeat(10_000)}) {
      Files.writeString(file, noKey);
      assertThat(key.current()).isEqualTo("second");
    }
    Files.delete(file);
    assertThat(key.current()).isEqualTo("second");
  }
}
