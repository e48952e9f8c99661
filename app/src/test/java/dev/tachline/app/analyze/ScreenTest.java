package dev.tachline.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenTest {
  @ParameterizedTest
  @ValueSource(ints = {200, 80, 60, 40, 20})
  void onATerminalTheBarFitsMovesAndMakesWayForText(int columns) throws IOException {
    var err = new StringWriter();
    try (Screen screen = Screen.open(new PrintWriter(err), 4000, columns)) {
      assertThat(screen.track(new ByteArrayInputStream(new byte[2000])).readAllBytes())
          .hasSize(2000);
      await().until(() -> err.toString().contains("50%"));
      screen.println("a rejection");
    }

    assertThat(err.toString()).contains(" \ra rejection");
    assertThat(err.toString().lines()).allMatch(line -> line.length() < Math.min(columns, 80));
  }

  @Test
  void theWidthIsTheTerminalsOwnOrElseTheVariables() {
    assertThat(TerminalWidth.columns("24 50\n", "70")).isEqualTo(50);
    assertThat(TerminalWidth.columns("0 0\n", "70")).isEqualTo(70);
    assertThat(TerminalWidth.columns("", "wide")).isEqualTo(80);
  }
}
