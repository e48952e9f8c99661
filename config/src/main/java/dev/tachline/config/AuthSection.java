package dev.tachline.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code auth} map. No fault in it shows a value. */
final class AuthSection {
  private AuthSection() {}

  static List<ApiKey> read(Setting setting) {
    List<ApiKey> keys = new ArrayList<>();
    Map<String, String> pathsByKey = new HashMap<>();
    for (Setting item : Section.of(setting.asSecret(), "keys").get("keys").items()) {
      Section section = Section.of(item, "key", "role", "tenant");
      Optional<String> key = uniqueKey(section, item, pathsByKey);
      Optional<ApiKey.Role> role =
          section
              .require("role", "Use admin, ingest or tenant.")
              .as(text -> Values.choice(text, ApiKey.Role.values(), "a role"));
      Setting tenant = section.get("tenant");
      if (role.equals(Optional.of(ApiKey.Role.TENANT))) {
        tenant = tenant.required("Name the tenant whose data this key reads.");
      } else if (role.isPresent() && !tenant.isAbsent()) {
        tenant.fault("does not restrict this role. Remove it, or use role: tenant.");
      }
      String tenantName = tenant.as(Values::name).orElse(null);
      if (key.isPresent() && role.isPresent()) {
        keys.add(new ApiKey(key.get(), role.get(), tenantName));
      }
    }
    return keys;
  }

  /** The item's {@code key}, which no earlier item in {@code pathsByKey} may have. */
  static Optional<String> uniqueKey(Section section, Setting item, Map<String, String> pathsByKey) {
    Optional<String> key =
        section.require("key", "Give the token, as in \"${OPS_KEY}\".").as(AuthSection::token);
    key.map(token -> pathsByKey.putIfAbsent(token, item.path()))
        .ifPresent(
            earlier ->
                section.get("key").fault("is the same as in " + earlier + ". Each needs its own."));
    return key;
  }

  /** A secret that was read from a file often ends in a line break. */
  private static String token(String text) {
    String token = text.strip();
    if (token.isEmpty()) {
      throw new IllegalArgumentException("is empty.");
    }
    if (!token.matches("[!-~]+")) {
      throw new IllegalArgumentException(
          "cannot be sent in a header. Use printable ASCII with no spaces.");
    }
    return token;
  }
}
