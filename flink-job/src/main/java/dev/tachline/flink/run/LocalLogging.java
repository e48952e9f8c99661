package dev.tachline.flink.run;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.core.joran.spi.JoranException;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** Logging with no cluster. A cluster has its own, and there this class is never loaded. */
final class LocalLogging {
  private LocalLogging() {}

  static void start(Path file) {
    if (System.getProperty("logback.configurationFile") != null) {
      return;
    }
    LoggerContext logging = (LoggerContext) LoggerFactory.getILoggerFactory();
    logging.reset();
    logging.putProperty("LOG_FILE", file.toString());
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(logging);
    try {
      configurator.doConfigure(LocalLogging.class.getResource("local-logging.xml"));
    } catch (JoranException e) {
      throw new IllegalStateException(e);
    }
  }
}
