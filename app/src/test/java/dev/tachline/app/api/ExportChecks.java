package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.api.QueriedServer.Run;
import dev.tachline.app.export.ParquetFiles;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code tachline export} from a running server. */
abstract class ExportChecks {
  private final QueriedServer server;
  private final Path folder;

  ExportChecks(QueriedServer server, Path folder) {
    this.server = server;
    this.folder = folder;
  }

  /** 2,001 input tokens at 1.000000000000001 a million, and 8 output tokens at 2. */
  @ParameterizedTest
  @CsvSource({"requests", "series", "usage"})
  void everyTableAddsUpToTheExactCost(String table) throws Exception {
    Path file = export(table, table + ".parquet");

    assertThat(ParquetFiles.select(file, "sum(cost::DECIMAL(38, 21))"))
        .containsExactly("0.002017000000000002001");
    assertThat(ParquetFiles.select(file, "tenant")).contains("acme", "=globex()");
  }

  @Test
  void usageAlsoComesAsFocus() throws Exception {
    Path file = folder.resolve("focus.csv");
    Run run =
        server.command("export", "usage", "--format=focus", "--from=2026-03-02", "--out=" + file);
    assertThat(run.exitCode()).as(run.err()).isZero();
    String csv = Files.readString(file);

    assertThat(csv.lines().findFirst()).get().asString().startsWith("BilledCost,BillingAccountId,");
    assertThat(
            csv.lines()
                .skip(1)
                .map(line -> new BigDecimal(line.split(",", -1)[0]))
                .reduce(BigDecimal.ZERO, BigDecimal::add))
        .isEqualByComparingTo("0.002017000000000002001");
    assertThat(csv).contains(",'=globex(),", "2026-04-01T00:00:00Z,2026-03-02T00:00:00Z");
  }

  @Test
  void windowsAYearApartAllComeOutInOrder() throws Exception {
    assertThat(Files.readAllLines(export("windows", "windows.csv")))
        .extracting(line -> String.join(",", List.of(line.split(",", -1)).subList(0, 5)))
        .containsExactly(
            "start,end,model,tenant,requests",
            "2025-03-02T10:00:00Z,2025-03-02T10:00:10Z,m,acme,1",
            "2026-03-02T10:00:00Z,2026-03-02T10:00:10Z,m,acme,1",
            "2026-03-02T10:00:10Z,2026-03-02T10:00:20Z,m,'=globex(),1",
            "2026-03-02T10:00:10Z,2026-03-02T10:00:20Z,m,acme,1");
  }

  @Test
  void aFilterThatIsEmptyOrUnknownIsBadUsage() {
    assertThat(server.command("export", "--tenant", "").exitCode()).isEqualTo(2);
    assertThat(server.command("export", "--where", "tenant=").exitCode()).isEqualTo(2);
    assertThat(server.command("export", "--where", "staus=ok").err())
        .contains("Did you mean status?");
  }

  private Path export(String table, String name) {
    Path file = folder.resolve(name);
    Run run = server.command("export", table, "--out", file.toString());
    assertThat(run.exitCode()).as(run.err()).isZero();
    return file;
  }
}
