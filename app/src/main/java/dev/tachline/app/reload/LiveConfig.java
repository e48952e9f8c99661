package dev.tachline.app.reload;

import dev.tachline.config.ApiKey;
import dev.tachline.config.ConfigChange;
import dev.tachline.config.Configuration;
import dev.tachline.config.RevokedKeys;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PolicySource;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The configuration in force in one process, and how a new one takes its place. */
public final class LiveConfig implements PolicySource {
  private static final Logger LOG = LoggerFactory.getLogger(LiveConfig.class);
  private static final int MAX_FAULTS = 20;

  private final Reader reader;
  private final Consumer<String> say;
  private final ReloadMeters meters;
  private final List<Consumer<Configuration>> followers = new CopyOnWriteArrayList<>();
  private volatile Configuration inForce;
  private volatile ConfigStatus status;

  public LiveConfig(
      Configuration first, Reader reader, MeterRegistry meters, Consumer<String> say) {
    this.reader = reader;
    this.say = say;
    this.inForce = first;
    this.status = ConfigStatus.of(first, List.of());
    this.meters = new ReloadMeters(meters, this::status);
    warnOfRevokedKeys();
  }

  public Configuration get() {
    return inForce;
  }

  @Override
  public Policy current() {
    return inForce.policy();
  }

  public List<ApiKey> keys() {
    return inForce.authKeys();
  }

  public ConfigStatus status() {
    return status;
  }

  /** Tells the follower of each reload, before it is announced. It must return within seconds. */
  public void onReload(Consumer<Configuration> follower) {
    followers.add(follower);
  }

  void offer(Path file, Configuration read) {
    Optional<String> objection = reader.objection(inForce, read);
    if (objection.isPresent()) {
      refuse(file, List.of(file + ": " + objection.get()));
      return;
    }
    ConfigChange change = ConfigChange.between(inForce, read);
    inForce = change.inForce();
    followers.forEach(follower -> follower.accept(change.inForce()));
    List<String> applied = minded(change.applied());
    List<String> waiting = minded(change.restartRequired());
    String news =
        "Reloaded %s. %s"
            .formatted(
                file,
                applied.isEmpty()
                    ? "Nothing in force has changed."
                    : "Now in force: " + String.join(", ", applied) + ".");
    LOG.info(news);
    say.accept(news);
    warnOfRevokedKeys();
    if (!waiting.isEmpty()) {
      LOG.warn(
          "These have changed in {}, and need a restart: {}.", file, String.join(", ", waiting));
    }
    publish(ConfigStatus.of(change.inForce(), waiting));
  }

  void refuse(Path file, List<String> faults) {
    List<String> shown = new ArrayList<>(faults.stream().limit(MAX_FAULTS).toList());
    if (faults.size() > MAX_FAULTS) {
      shown.add(
          "There are %d more. tachline check lists them all."
              .formatted(faults.size() - MAX_FAULTS));
    }
    LOG.error(
        "Could not reload {}. The earlier configuration stays in force. {}",
        file,
        String.join(" ", shown));
    ConfigStatus before = status;
    publish(new ConfigStatus(before.digest(), before.loadedAt(), shown, before.restartRequired()));
  }

  private void warnOfRevokedKeys() {
    if (reader == Reader.SERVER) {
      RevokedKeys.warnings(keys()).forEach(warning -> LOG.warn("{}", warning));
    }
  }

  private void publish(ConfigStatus outcome) {
    meters.count(outcome);
    status = outcome;
  }

  private List<String> minded(List<String> settings) {
    return settings.stream().filter(reader::minds).toList();
  }
}
