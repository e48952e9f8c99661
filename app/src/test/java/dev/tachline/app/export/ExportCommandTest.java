package dev.tachline.app.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.simulate.CommandRun;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--where status=error --where status=lost | status is given twice",
        "--where tenant=acme --tenant globex | tenant is given twice",
        "--where status | is not NAME=VALUE",
        "--where tenant= | tenant is empty"
      })
  void aFilterIsNeverDroppedInSilence(String options, String message) {
    String db = "--db=jdbc:duckdb:" + folder.resolve("absent.duckdb");
    CommandRun run =
        CommandRun.of(
            Stream.concat(Stream.of("export", db), Arrays.stream(options.split(" ", -1)))
                .toArray());

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }
}
