package dev.tachline.app.route;

import dev.tachline.config.ApiKey.Role;
import org.jspecify.annotations.Nullable;

/**
 * Who was admitted to a route.
 *
 * @param role null on a route that asks for no key
 * @param ownTenant the one tenant whose data and name the caller may see, or null for all of them
 */
record Caller(@Nullable Role role, @Nullable String ownTenant) {
  /** Anyone, where there are no keys. */
  static final Caller UNRESTRICTED = new Caller(Role.ADMIN, null);

  static final Caller UNKNOWN = new Caller(null, null);

  boolean mayCall(Access access) {
    return role == null ? access == Access.ANYONE : access.allows(role);
  }
}
