package dev.tachline.app.reload;

import dev.tachline.app.cli.Signals;
import dev.tachline.config.ConfigException;
import dev.tachline.config.ConfigFile;
import dev.tachline.config.Configuration;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks at the file every second, and at once on SIGHUP. */
public final class ConfigWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ConfigWatch.class);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread daemon = new Thread(work, "tachline-config-watch");
            daemon.setDaemon(true);
            return daemon;
          });

  private ConfigWatch() {}

  /** Does nothing with no file, or with a pipe, which can be read only once. */
  @SuppressWarnings("FutureReturnValueIgnored") // A look throws nothing.
  public static ConfigWatch start(@Nullable ConfigFile file, LiveConfig live) {
    ConfigWatch watch = new ConfigWatch();
    if (file != null && Files.isRegularFile(file.path())) {
      watch.thread.scheduleWithFixedDelay(() -> look(file, live, false), 1, 1, TimeUnit.SECONDS);
      Signals.onHangUp(
          () -> {
            if (!watch.thread.isShutdown()) {
              watch.thread.execute(() -> look(file, live, true));
            }
          });
    }
    return watch;
  }

  static void look(ConfigFile file, LiveConfig live, boolean asked) {
    try {
      Optional<Configuration> read = asked ? Optional.of(file.load()) : file.loadIfSettled();
      read.ifPresent(configuration -> live.offer(file.path(), configuration));
    } catch (ConfigException e) {
      live.refuse(file.path(), e.faults());
    } catch (RuntimeException e) {
      // The watch must go on, or no key could be revoked from here on.
      LOG.info("The reload failed.", e);
      live.refuse(
          file.path(), List.of("Tachline hit a fault of its own: " + e.getClass().getName() + "."));
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
