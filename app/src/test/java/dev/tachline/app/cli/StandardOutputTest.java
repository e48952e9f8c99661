package dev.tachline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class StandardOutputTest {
  @Test
  void aTerminalGetsTextButNoEscapes() throws IOException {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();

    StandardOutput.harmless(terminal).write("\033[2J\u009b2J\t£€\r\n".getBytes(UTF_8));

    assertThat(terminal.toString(UTF_8)).isEqualTo("?[2J¿2J\t£€\r\n");
  }
}
