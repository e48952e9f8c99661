package dev.tachline.app.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.slf4j.LoggerFactory;

/** A server's log file, which holds what libraries say too. It and its one backup are capped. */
public final class FileLogging {
  private static final long MAX_FILE_BYTES = 16 << 20;

  private FileLogging() {}

  public static void start(Path file) {
    if (ConsoleLogging.isOverridden()) {
      return;
    }
    LoggerContext logging = (LoggerContext) LoggerFactory.getILoggerFactory();
    Logger root = logging.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(appender(logging, file, MAX_FILE_BYTES));
    // Kafka's INFO lines list client settings, and slow the start.
    root.setLevel(Level.WARN);
    logging.getLogger(ConsoleLogging.OWN_LOGGER).setLevel(Level.INFO);
  }

  static RollingFileAppender<ILoggingEvent> appender(
      LoggerContext logging, Path file, long maxBytes) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(logging);
    encoder.setCharset(UTF_8);
    encoder.setPattern(
        "%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level [%thread] %logger{30}"
            + " %replace(%msg){'\\p{Cntrl}',' '}%n");
    encoder.start();

    SizeBasedTriggeringPolicy<ILoggingEvent> whenFull = new SizeBasedTriggeringPolicy<>();
    whenFull.setContext(logging);
    whenFull.setMaxFileSize(new FileSize(maxBytes));
    // By default the size is looked at once a minute, which a flood of warnings outruns.
    whenFull.setCheckIncrement(Duration.buildByMilliseconds(0));
    whenFull.start();

    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(logging);
    appender.setName("file");
    appender.setFile(file.toString());
    appender.setEncoder(encoder);
    appender.setRollingPolicy(new OneBackup(file));
    appender.setTriggeringPolicy(whenFull);
    appender.start();
    return appender;
  }

  /** Logback's own policies read the path as a pattern, which breaks on a % or a bracket in it. */
  private static final class OneBackup extends RollingPolicyBase {
    private final Path file;

    OneBackup(Path file) {
      this.file = file;
    }

    @Override
    public void rollover() {
      try {
        Files.move(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING);
      } catch (IOException e) {
        throw new RolloverFailure("Could not set " + file + " aside.", e);
      }
    }

    @Override
    public String getActiveFileName() {
      return file.toString();
    }
  }
}
