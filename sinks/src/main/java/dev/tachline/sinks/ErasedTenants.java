package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.audit.DeadLetter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tenants that were erased, as the store knew them at one moment. It holds no name, only a hash
 * of each.
 *
 * @param untilMicros by hash, the time from which the name is in use again; the greatest long if it
 *     is not
 * @param nameBytes the lengths of the names
 */
public record ErasedTenants(Map<String, Long> untilMicros, Set<Integer> nameBytes) {
  public static final ErasedTenants NONE = new ErasedTenants(Map.of(), Set.of());

  /** It is stored, so it must never change. */
  static String hashOf(String tenant) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(tenant.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Whether what has this tenant and this date must be neither stored nor shown. */
  public boolean hides(@Nullable String tenant, long timeMicros) {
    return tenant != null
        && !untilMicros.isEmpty()
        && timeMicros < untilMicros.getOrDefault(hashOf(tenant), Long.MIN_VALUE);
  }

  /** The alert less the erased among the tenants hit. Empty if it is an erased tenant's own. */
  public Optional<Alert> screen(Alert alert) {
    if (hides(alert.subject().tenant(), alert.startedMicros())) {
      return Optional.empty();
    }
    Facts facts = alert.facts();
    if (facts.tenants().keySet().stream().noneMatch(hit -> hides(hit, alert.startedMicros()))) {
      return Optional.of(alert);
    }
    Map<String, Long> others = new HashMap<>(facts.tenants());
    others.keySet().removeIf(hit -> hides(hit, alert.startedMicros()));
    return Optional.of(
        alert.with(
            alert.subject(),
            new Facts(
                facts.summary(),
                facts.numbers(),
                facts.amounts(),
                facts.currency(),
                others,
                facts.tenantsHit(),
                facts.cause(),
                facts.evidence())));
  }

  boolean hides(DeadLetter letter) {
    return !untilMicros.isEmpty()
        && LetterClues.in(letter.payload(), nameBytes).tenants().stream()
            .anyMatch(tenant -> hides(tenant, letter.receivedMicros()));
  }
}
