package dev.tachline.gateway.simulate;

import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Incident.Kind;
import dev.tachline.core.scenario.Incident.Scope;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The incidents in force now. */
final class Conditions {
  private final Map<Kind, List<Incident>> byKind = new EnumMap<>(Kind.class);
  private final Agenda agenda;

  Conditions(List<Incident> incidents, Agenda agenda) {
    this.agenda = agenda;
    for (Incident incident : incidents) {
      byKind.computeIfAbsent(incident.kind(), kind -> new ArrayList<>()).add(incident);
    }
  }

  List<Incident> active(Kind kind, Scope place) {
    List<Incident> all = byKind.get(kind);
    if (all == null) {
      return List.of();
    }
    List<Incident> active = new ArrayList<>();
    for (Incident incident : all) {
      if (incident.scope().covers(place) && incident.isActive(agenda.nowMicros())) {
        active.add(incident);
      }
    }
    return active;
  }

  /** For a kind whose size multiplies: 1 when all is well. */
  double factor(Kind kind, Scope place) {
    double factor = 1;
    for (Incident incident : active(kind, place)) {
      factor *= incident.size();
    }
    return factor;
  }

  /** The most that {@link #factor} can ever be. */
  double peakFactor(Kind kind, Scope place) {
    return byKind.getOrDefault(kind, List.of()).stream()
        .filter(incident -> incident.scope().covers(place))
        .mapToDouble(incident -> Math.max(1, incident.size()))
        .reduce(1, (a, b) -> a * b);
  }

  /** For a kind whose size is a share: 0 when all is well. */
  double share(Kind kind, Scope place) {
    double spared = 1;
    for (Incident incident : active(kind, place)) {
      spared *= 1 - incident.size();
    }
    return 1 - spared;
  }
}
