package dev.tachline.config;

import java.util.List;

/** A configuration file that cannot be used. The message has one line for each fault. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String[] faults;

  ConfigException(List<String> faults) {
    super(String.join("\n", faults));
    this.faults = faults.toArray(String[]::new);
  }

  /** Each as {@code file:line: what is wrong}, in the file's order. */
  public List<String> faults() {
    return List.of(faults);
  }
}
