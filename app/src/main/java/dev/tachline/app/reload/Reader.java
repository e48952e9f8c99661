package dev.tachline.app.reload;

import dev.tachline.config.Configuration;
import java.util.Optional;

/** Who reads the file. A server and a proxy may share one, and each minds its own settings. */
public enum Reader {
  SERVER("auth.keys", "make every caller an admin"),
  PROXY("proxy.keys", "let callers name any tenant");

  private final String keysSetting;
  private final String danger;

  Reader(String keysSetting, String danger) {
    this.keysSetting = keysSetting;
    this.danger = danger;
  }

  boolean minds(String setting) {
    return this == SERVER
        ? !setting.equals(PROXY.keysSetting)
        : setting.matches("proxy\\.keys|kafka\\.(topic_prefix|client)|registry");
  }

  /** A file that was cut short can be valid, and must not open the door. */
  Optional<String> objection(Configuration inForce, Configuration read) {
    return hasKeys(inForce) && !hasKeys(read)
        ? Optional.of(
            "%s has no keys left, which would %s. To revoke the last key, put a new one in its place. To run without keys, restart."
                .formatted(keysSetting, danger))
        : Optional.empty();
  }

  private boolean hasKeys(Configuration config) {
    return !(this == SERVER ? config.authKeys() : config.proxyKeys()).isEmpty();
  }
}
