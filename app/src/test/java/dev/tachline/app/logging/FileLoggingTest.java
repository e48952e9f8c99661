package dev.tachline.app.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLoggingTest {
  @Test
  void theLogStaysWithinTwoFilesOfOneLineAnEntry(@TempDir Path parent) throws IOException {
    Path folder = Files.createDirectory(parent.resolve("100% (new)"));
    LoggerContext logging = new LoggerContext();
    logging.setMDCAdapter(new LogbackMDCAdapter());
    Logger log = logging.getLogger("test");
    log.addAppender(FileLogging.appender(logging, folder.resolve("a.log"), 1000));

    for (int entry = 1; entry <= 200; entry++) {
      log.warn("Entry {} has\ntwo lines.", entry);
    }
    logging.stop();

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.log", "a.log.1");
    assertThat(Files.size(folder.resolve("a.log.1"))).isLessThan(1200);
    assertThat(Files.readString(folder.resolve("a.log"))).endsWith("Entry 200 has two lines.\n");
  }
}
