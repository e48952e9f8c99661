package dev.tachline.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code proxy} map. No fault in it shows a value. */
final class ProxySection {
  private ProxySection() {}

  static List<ProxyKey> read(Setting setting) {
    List<ProxyKey> keys = new ArrayList<>();
    Map<String, String> pathsByKey = new HashMap<>();
    for (Setting item : Section.of(setting.asSecret(), "keys").get("keys").items()) {
      Section section = Section.of(item, "key", "tenant", "use_case");
      Optional<String> key =
          RevokedKeys.standIn(section.get("key"))
              .or(() -> AuthSection.uniqueKey(section, item, pathsByKey));
      Optional<String> tenant =
          section.require("tenant", "Name who is billed for this key.").as(Values::name);
      String useCase = section.get("use_case").as(Values::name).orElse(null);
      if (key.isPresent() && tenant.isPresent()) {
        keys.add(new ProxyKey(key.get(), tenant.get(), useCase));
      }
    }
    return keys;
  }
}
