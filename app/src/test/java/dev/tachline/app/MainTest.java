package dev.tachline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @CsvSource({
    "--help, Commands:",
    "serve --help, --kafka-port",
    "help serve, --roles",
    "--version, tachline"
  })
  void helpIsAResult(String args, String expected) {
    assertThat(run(args.split(" "))).isZero();
    assertThat(out.toString()).contains(expected);
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void noCommandListsThemAsBadUsage() {
    assertThat(run()).isEqualTo(2);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("serve");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sevre | Unknown command sevre. Did you mean serve?",
        "serve --prot=1 | Unknown option --prot. Did you mean --port?",
        "serve now | Unexpected argument now.",
        "serve --port many | is not an int",
        "serve --roles sink | Did you mean sinks?",
        "serve --config absent.yaml | absent.yaml"
      })
  void badUsageSaysWhatIsWrongWithoutAStackTrace(String args, String expected) {
    assertThat(run(args.split(" "))).isEqualTo(2);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains(expected).doesNotContain("Exception");
  }

  @Test
  void everyConfigurationFaultIsListed(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("a.yaml"), "lables: []\nprizes: {}\n");

    assertThat(run("serve", "--config", file.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("a.yaml:1:", "a.yaml:2:").hasLineCount(2);
  }

  @Test
  void anArgumentCannotSteerTheTerminal() {
    assertThat(run("\033[2J")).isEqualTo(2);
    assertThat(err.toString()).doesNotContain("\033").contains("[2J");
  }

  @Test
  void aResultThatCannotBeWrittenIsAFailure() {
    PrintWriter closed = new PrintWriter(out);
    closed.close();

    assertThat(Main.run(new String[] {"--version"}, closed, new PrintWriter(err))).isEqualTo(1);
    assertThat(err.toString()).contains("standard output");
  }

  private int run(String... args) {
    return Main.run(args, new PrintWriter(out), new PrintWriter(err));
  }
}
