package dev.tachline.sinks;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.WindowPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The records of one database transaction, each kind in the order read. */
final class Batch {
  final List<RequestRecord> requests = new ArrayList<>();
  final List<LateStages> lateStages = new ArrayList<>();
  final List<WindowPart> windows = new ArrayList<>();
  final List<DeadLetter> deadLetters = new ArrayList<>();

  /** Erased tenants' parts, which count only in the fleet's totals, as they do in the nodes'. */
  final List<WindowPart> fleetOnly = new ArrayList<>();

  /** By events partition. Totals are cumulative, so only the latest matters. */
  final Map<Integer, Progress> progress = new TreeMap<>();

  /** Takes out what belongs to erased tenants, and returns their requests. */
  List<RequestRecord> screen(ErasedTenants erased) {
    List<RequestRecord> dropped =
        take(requests, each -> erased.hides(each.identity().tenant(), each.finishMicros()));
    Set<String> ids = dropped.stream().map(RequestRecord::requestId).collect(Collectors.toSet());
    lateStages.removeIf(each -> ids.contains(each.requestId()));
    fleetOnly.addAll(
        take(windows, each -> erased.hides(each.key().tenant(), each.key().startMicros())));
    deadLetters.removeIf(erased::hides);
    return dropped;
  }

  private static <T> List<T> take(List<T> items, Predicate<T> wanted) {
    List<T> taken = items.stream().filter(wanted).toList();
    if (!taken.isEmpty()) {
      items.removeIf(wanted);
    }
    return taken;
  }

  /** Rows that will be added, so not counting progress. */
  int rows() {
    return requests.size() + lateStages.size() + windows.size() + deadLetters.size();
  }
}
