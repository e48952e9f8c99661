package dev.tachline.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The {@code auth} map. No fault in it shows a value. */
final class AuthSection {
  private AuthSection() {}

  static List<ApiKey> read(Setting setting) {
    List<ApiKey> keys = new ArrayList<>();
    Map<String, String> pathsByKey = new HashMap<>();
    for (Setting item : Section.of(setting.asSecret(), "keys").get("keys").items()) {
      Section section = Section.of(item, "key", "role", "tenant");
      Optional<String> key =
          RevokedKeys.standIn(section.get("key"))
              .or(
                  () ->
                      unique(section, item, pathsByKey, AuthSection::tokenOrHash, ApiKey::hashed));
      Optional<ApiKey.Role> role =
          section
              .require("role", "Use admin, ingest, tenant or viewer.")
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
    return unique(section, item, pathsByKey, Values::token, token -> token);
  }

  private static Optional<String> unique(
      Section section,
      Setting item,
      Map<String, String> pathsByKey,
      UnaryOperator<String> parser,
      UnaryOperator<String> identity) {
    Optional<String> key =
        section.require("key", "Give the token, as in \"${OPS_KEY}\".").as(parser);
    key.map(token -> pathsByKey.putIfAbsent(identity.apply(token), item.path()))
        .ifPresent(
            earlier ->
                section.get("key").fault("is the same as in " + earlier + ". Each needs its own."));
    return key;
  }

  private static String tokenOrHash(String text) {
    String key = text.strip();
    if (!ApiKey.isHash(key)) {
      return Values.token(key);
    }
    if (!key.substring(ApiKey.HASH_PREFIX.length()).matches("\\p{XDigit}{64}")) {
      throw new IllegalArgumentException(
          "needs exactly 64 hex digits after sha256:. Make a key and its hash with tachline key.");
    }
    if (List.of(ApiKey.hashOf(""), ApiKey.hashOf("\n")).contains(ApiKey.hashed(key))) {
      throw new IllegalArgumentException("is the hash of an empty key. Was a variable unset?");
    }
    return key;
  }
}
