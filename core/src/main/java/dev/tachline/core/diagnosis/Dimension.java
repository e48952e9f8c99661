package dev.tachline.core.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The two ways in which trouble can have a single source. */
enum Dimension {
  NODE,
  TENANT;

  String of(Observation request) {
    return this == NODE ? request.node : request.tenant;
  }

  /** Requests by name, each list in its original order. */
  Map<String, List<Observation>> group(List<Observation> requests) {
    Map<String, List<Observation>> groups = new TreeMap<>();
    for (Observation request : requests) {
      groups.computeIfAbsent(of(request), name -> new ArrayList<>()).add(request);
    }
    return groups;
  }
}
