package dev.tachline.app.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TachlineProcess;
import dev.tachline.sinks.Store;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StandardOutputIT {
  @Test
  void theDeviceOfStandardOutputIsNoFileToReplace(@TempDir Path folder) throws Exception {
    String db = "jdbc:duckdb:" + folder.resolve("empty.duckdb");
    Store.open(db).close();

    try (var export = TachlineProcess.start(folder, "export", "--db=" + db, "--out=/dev/stdout")) {
      assertThat(export.awaitExit()).as(export.err()).isZero();
      assertThat(export.out()).startsWith("request_id,");
      assertThat(export.err()).doesNotContain("Wrote");
    }
  }
}
