package dev.tachline.app.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.filter.ThresholdFilter;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;

/**
 * Logging as every command starts with it: Tachline's own warnings on standard error, one line
 * each, and nothing from libraries. It is set up in code, since reading XML slows every start.
 */
public final class ConsoleLogging extends ContextAwareBase implements Configurator {
  static final String OWN_LOGGER = "dev.tachline";

  static boolean isOverridden() {
    return System.getProperty("logback.configurationFile") != null
        || ConsoleLogging.class.getResource("/logback-test.xml") != null;
  }

  @Override
  public ExecutionStatus configure(LoggerContext logging) {
    if (isOverridden()) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(logging);
    encoder.setCharset(UTF_8);
    encoder.setLayout(new OneLine());
    encoder.start();

    ThresholdFilter warnings = new ThresholdFilter();
    warnings.setLevel("WARN");
    warnings.start();

    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(logging);
    console.setName("console");
    console.setTarget("System.err");
    console.setEncoder(encoder);
    console.addFilter(warnings);
    console.start();

    logging.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
    Logger own = logging.getLogger(OWN_LOGGER);
    own.setLevel(Level.WARN);
    own.addAppender(console);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static final class OneLine extends LayoutBase<ILoggingEvent> {
    @Override
    public String doLayout(ILoggingEvent event) {
      String kind = event.getLevel().isGreaterOrEqual(Level.ERROR) ? "Error: " : "Warning: ";
      IThrowableProxy cause = event.getThrowableProxy();
      String detail =
          cause == null || cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")";
      return Printable.line(kind + event.getFormattedMessage() + detail) + System.lineSeparator();
    }
  }
}
