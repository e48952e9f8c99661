package dev.tachline.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ScreenTest {
  @Test
  void onATerminalTheBarMovesAndMakesWayForText() throws IOException {
    var err = new StringWriter();
    try (Screen screen = Screen.open(new PrintWriter(err), 4000, true)) {
      assertThat(screen.track(new ByteArrayInputStream(new byte[2000])).readAllBytes())
          .hasSize(2000);
      await().until(() -> err.toString().contains("50%"));
      screen.println("a rejection");
    }

    assertThat(err.toString()).contains(" \ra rejection");
  }
}
