package dev.tachline.sinks;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.WindowPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The records of one database transaction, each kind in the order read. */
final class Batch {
  final List<RequestRecord> requests = new ArrayList<>();
  final List<LateStages> lateStages = new ArrayList<>();
  final List<WindowPart> windows = new ArrayList<>();
  final List<DeadLetter> deadLetters = new ArrayList<>();

  /** By events partition. Totals are cumulative, so only the latest matters. */
  final Map<Integer, Progress> progress = new TreeMap<>();

  /** Rows that will be added, so not counting progress. */
  int rows() {
    return requests.size() + lateStages.size() + windows.size() + deadLetters.size();
  }
}
