package dev.tachline.config;

/**
 * The embedded broker's settings.
 *
 * @param fsync force each write to disk before it is acknowledged
 */
public record BrokerSettings(boolean fsync) {
  public static final BrokerSettings DEFAULT = new BrokerSettings(false);
}
