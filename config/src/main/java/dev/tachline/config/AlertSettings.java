package dev.tachline.config;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Receiver;
import java.util.List;

/** Which alerts fire, and where they are sent. */
public record AlertSettings(AlertRules rules, List<Receiver> receivers) {
  public static final AlertSettings DEFAULT = new AlertSettings(AlertRules.DEFAULT, List.of());

  public AlertSettings {
    receivers = List.copyOf(receivers);
  }
}
