package dev.tachline.config;

/**
 * The embedded broker's settings.
 *
 * @param fsync force each write to disk before it is acknowledged
 */
public record BrokerSettings(boolean fsync) {
  public static final BrokerSettings DEFAULT = new BrokerSettings(false);

  static BrokerSettings read(Setting setting) {
    return Section.of(setting, "fsync")
        .get("fsync")
        .as(Values::bool)
        .map(BrokerSettings::new)
        .orElse(DEFAULT);
  }
}
