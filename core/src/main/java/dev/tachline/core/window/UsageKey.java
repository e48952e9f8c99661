package dev.tachline.core.window;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests of one window that are billed alike. */
public record UsageKey(
    long startMicros,
    long endMicros,
    String tenant,
    String model,
    @Nullable String useCase,
    Status status,
    boolean estimated,
    Charge charge) {
  /** Leaves out the charge: its five rates are slow to hash, and the names nearly decide it. */
  @Override
  public int hashCode() {
    int hash = (Long.hashCode(startMicros) * 31 + model.hashCode()) * 8191 + tenant.hashCode();
    return hash * 31 + Objects.hashCode(useCase);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UsageKey key
        && startMicros == key.startMicros
        && endMicros == key.endMicros
        && tenant.equals(key.tenant)
        && model.equals(key.model)
        && Objects.equals(useCase, key.useCase)
        && status == key.status
        && estimated == key.estimated
        && charge.equals(key.charge);
  }
}
