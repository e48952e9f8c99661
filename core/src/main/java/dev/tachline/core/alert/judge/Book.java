package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Every alert that is pending or firing. It alone decides what is published, and so only once. */
final class Book {
  /** For each kind, so that a flood of one does not shut out the others. */
  private static final int MAX_EPISODES = 5000;

  private final Map<Alert.Kind, Map<AlertKey, Episode>> byKind = new HashMap<>();
  private final Set<AlertKey> changed = new HashSet<>();
  private final Judge.Output output;

  Book(Judge.Output output) {
    this.output = output;
  }

  /** Whether the alert is pending or firing. */
  boolean isActive(AlertKey key) {
    Episode episode = episodes(key.kind()).get(key);
    return episode != null && episode.isActive();
  }

  boolean isFiring(AlertKey key) {
    Episode episode = episodes(key.kind()).get(key);
    return episode != null && episode.isFiring();
  }

  void review(Rule rule, Moment moment) {
    Set<AlertKey> holding = new HashSet<>();
    for (Breach breach : rule.breaches(moment, this)) {
      AlertKey key = breach.key();
      Map<AlertKey, Episode> episodes = episodes(key.kind());
      if (episodes.size() >= MAX_EPISODES && !episodes.containsKey(key)) {
        output.overflowed();
      } else if (holding.add(key)
          && episodes
              .computeIfAbsent(key, absent -> new Episode())
              .breached(breach, moment, output::alert)) {
        changed.add(key);
      }
    }
    for (Alert.Kind kind : rule.kinds) {
      episodes(kind)
          .forEach(
              (key, episode) -> {
                if ((!holding.contains(key) && episode.absent(key, rule, moment, output::alert))
                    || episode.isForgotten(moment.nowMicros())) {
                  changed.add(key);
                }
              });
      episodes(kind).values().removeIf(episode -> episode.isForgotten(moment.nowMicros()));
    }
  }

  private Map<AlertKey, Episode> episodes(Alert.Kind kind) {
    return byKind.computeIfAbsent(kind, absent -> new HashMap<>());
  }

  void write(StateWriter out, boolean whole) {
    if (whole) {
      byKind.values().forEach(episodes -> changed.addAll(episodes.keySet()));
    }
    out.number(changed.size());
    for (AlertKey key : changed) {
      Episode episode = episodes(key.kind()).get(key);
      key.write(out);
      out.flag(episode != null);
      if (episode != null) {
        episode.write(out);
      }
    }
    changed.clear();
  }

  void replay(StateReader in) {
    for (int left = in.length(); left > 0; left--) {
      AlertKey key = AlertKey.read(in);
      if (in.flag()) {
        episodes(key.kind()).put(key, Episode.read(in));
      } else {
        episodes(key.kind()).remove(key);
      }
    }
  }
}
