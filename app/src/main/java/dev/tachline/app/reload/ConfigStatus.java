package dev.tachline.app.reload;

import dev.tachline.config.Configuration;
import dev.tachline.config.PolicyDigest;
import java.time.Instant;
import java.util.List;

/**
 * How a process's configuration stands to its file.
 *
 * @param digest of the SLOs and prices in force
 * @param loadedAt when a good file was last read
 * @param faults why the file as it is now was refused; empty if it was not
 * @param restartRequired settings that differ in the last good file, and are not in force
 */
public record ConfigStatus(
    String digest, Instant loadedAt, List<String> faults, List<String> restartRequired) {
  public ConfigStatus {
    faults = List.copyOf(faults);
    restartRequired = List.copyOf(restartRequired);
  }

  /** For a good file that has just been read. */
  public static ConfigStatus of(Configuration inForce, List<String> restartRequired) {
    return new ConfigStatus(
        PolicyDigest.of(inForce.policy()), Instant.now(), List.of(), restartRequired);
  }

  /** {@code current}, {@code restart_required} or {@code rejected}. */
  public String state() {
    if (!faults.isEmpty()) {
      return "rejected";
    }
    return restartRequired.isEmpty() ? "current" : "restart_required";
  }
}
