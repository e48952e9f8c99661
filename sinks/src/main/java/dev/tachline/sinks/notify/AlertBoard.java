package dev.tachline.sinks.notify;

import dev.tachline.core.alert.Alert;
import dev.tachline.sinks.ErasedTenants;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The alerts that are firing, and the latest that were resolved. Thread-safe. */
public final class AlertBoard {
  private static final int MAX_RESOLVED = 2000;

  private final Map<String, Alert> firing = new LinkedHashMap<>();
  private final Deque<Alert> resolved = new ArrayDeque<>();
  private long version;
  private volatile Supplier<ErasedTenants> erased = () -> ErasedTenants.NONE;

  /** Takes the topic's next record. */
  public synchronized void add(Alert alert) {
    firing.remove(alert.id());
    if (alert.firing()) {
      firing.put(alert.id(), alert);
    } else {
      resolved.addFirst(alert);
    }
    if (resolved.size() > MAX_RESOLVED) {
      resolved.removeLast();
    }
    version++;
  }

  /** Those that are firing, then those that were resolved, each with the newest first. */
  public synchronized List<Alert> all() {
    List<Alert> all = new ArrayList<>(firing.values());
    Collections.reverse(all);
    all.addAll(resolved);
    return screened(all.stream()).toList();
  }

  public synchronized long countFiring(Alert.Severity severity) {
    return screened(firing.values().stream()).filter(alert -> alert.severity() == severity).count();
  }

  /** Leaves out the tenants that this names from now on. It must not wait. */
  void hide(Supplier<ErasedTenants> tenants) {
    erased = tenants;
  }

  Stream<Alert> screened(Stream<Alert> alerts) {
    ErasedTenants now = erased.get();
    return alerts.flatMap(alert -> now.screen(alert).stream());
  }

  /** Changes with every record. */
  synchronized long version() {
    return version;
  }
}
