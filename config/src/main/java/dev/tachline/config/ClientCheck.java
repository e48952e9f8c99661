package dev.tachline.config;

import java.util.Map;
import java.util.Set;

/** Judges the settings of client libraries, which this module does not know. */
@FunctionalInterface
public interface ClientCheck {
  ClientCheck NONE = (client, names, values) -> Map.of();

  /** Whose settings they are. */
  enum Client {
    KAFKA,
    STREAMS,
    REGISTRY
  }

  /**
   * Called once for each section that is not empty.
   *
   * @param values lacks a name whose value could not be read, which is a fault already
   * @return for each faulty name, the rest of a sentence that starts with it and quotes no value
   */
  Map<String, String> faults(Client client, Set<String> names, Map<String, String> values);
}
