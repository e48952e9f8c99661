package dev.tachline.app.route;

import dev.tachline.config.ApiKey.Role;
import java.util.Set;

/** Who may call a route when keys are configured. An admin may call all of them. */
public enum Access {
  /** Needs no key. */
  ANYONE(Role.values()),
  /** Needs a key of any role, and so tells nothing. */
  KEY_HOLDERS(Role.values()),
  /** Takes events in. */
  SENDERS(Role.ADMIN, Role.INGEST),
  /** Reads, and keeps to the {@code tenant} parameter, which a tenant's key always sets. */
  TENANTS(Role.ADMIN, Role.VIEWER, Role.TENANT),
  /** Reads across tenants. */
  OPERATORS(Role.ADMIN, Role.VIEWER),
  /** Changes stored data, or reads what senders sent word for word. */
  ADMINS(Role.ADMIN);

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Role> roles;

  Access(Role... roles) {
    this.roles = Set.of(roles);
  }

  boolean allows(Role role) {
    return roles.contains(role);
  }
}
