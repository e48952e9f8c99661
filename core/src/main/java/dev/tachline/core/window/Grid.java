package dev.tachline.core.window;

import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.WindowKey.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where requests are counted.
 *
 * @param labels the labels that split a series
 */
public record Grid(long windowMicros, List<String> labels) {

  long startOf(long timeMicros) {
    return timeMicros - Math.floorMod(timeMicros, windowMicros);
  }

  /** The window of each scope. */
  public List<WindowKey> windowsOf(Identity identity, String slo, long timeMicros) {
    long start = startOf(timeMicros);
    long end = start + windowMicros;
    Map<String, String> listed = listedLabels(identity);
    return List.of(
        new WindowKey(
            start,
            end,
            Scope.TENANT,
            identity.model(),
            identity.tenant(),
            identity.useCase(),
            null,
            listed,
            slo),
        new WindowKey(
            start, end, Scope.NODE, identity.model(), null, null, identity.node(), listed, slo));
  }

  UsageKey usageOf(RequestRecord record) {
    long start = startOf(record.finishMicros());
    Identity identity = record.identity();
    return new UsageKey(
        start,
        start + windowMicros,
        identity.tenant(),
        identity.model(),
        identity.useCase(),
        record.status(),
        record.flags().estimated(),
        record.charge());
  }

  private Map<String, String> listedLabels(Identity identity) {
    if (labels.isEmpty() || identity.labels().isEmpty()) {
      return Map.of();
    }
    Map<String, String> listed = new HashMap<>(identity.labels());
    listed.keySet().retainAll(labels);
    return listed;
  }
}
