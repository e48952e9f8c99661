package dev.tachline.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A map in the file, with merge keys applied and repeated names reported. */
final class Section {
  private final Setting owner;
  private final Map<String, Setting> entries = new LinkedHashMap<>();

  private Section(Setting owner) {
    this.owner = owner;
  }

  /** A map with names of the user's choice. An absent one is empty. */
  static Section open(Setting setting) {
    Section section = new Section(setting);
    if (setting.expectMap() && setting.node() instanceof MappingNode map) {
      section.collect(map, Collections.newSetFromMap(new IdentityHashMap<>()));
    }
    return section;
  }

  /** A map in which any other name is a fault. */
  static Section of(Setting setting, String... names) {
    return open(setting).allowOnly(List.of(names), name -> false);
  }

  Section allowOnly(List<String> names, Predicate<String> alsoAllowed) {
    entries.forEach(
        (name, entry) -> {
          if (names.contains(name) || alsoAllowed.test(name)) {
            return;
          }
          if (owner.secret() && Spelling.nearest(name, names).isEmpty()) {
            // A missing space or colon turns a secret into a name.
            owner
                .child("?", entry.line(), null)
                .fault("is not a setting. " + Spelling.advice(name, names));
          } else {
            entry.fault("is not a setting. " + Spelling.advice(name, names));
          }
        });
    return this;
  }

  Setting get(String name) {
    return entries.getOrDefault(name, owner.child(name, owner.line(), null));
  }

  /** Reports an absent value, unless this is no map, which is a fault already. */
  Setting require(String name, String advice) {
    boolean noMap = !owner.isAbsent() && !(owner.node() instanceof MappingNode);
    return noMap ? get(name) : get(name).required(advice);
  }

  Map<String, Setting> entries() {
    return Collections.unmodifiableMap(entries);
  }

  /** A map's own entries win over merged ones, and an earlier merge over a later one. */
  private void collect(MappingNode map, Set<Node> visited) {
    if (!visited.add(map)) {
      return;
    }
    Map<String, Integer> firstLines = new HashMap<>();
    List<Node> merged = new ArrayList<>();
    for (NodeTuple tuple : map.getValue()) {
      int line = Setting.lineOf(tuple.getKeyNode());
      Node value = tuple.getValueNode();
      if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
        owner.child("?", line, null).fault("has a list or map for a name.");
      } else if (key.isPlain() && key.getValue().equals("<<")) {
        merged.addAll(value instanceof SequenceNode list ? list.getValue() : List.of(value));
      } else {
        String name = Variables.unmask(key.getValue());
        Setting entry = owner.child(Setting.shortened(name), line, value);
        Integer firstLine = firstLines.putIfAbsent(name, line);
        if (firstLine != null) {
          Setting shown = owner.secret() ? owner.child("?", line, null) : entry;
          shown.fault("is already set on line " + firstLine + ". Keep one.");
        }
        entries.putIfAbsent(name, entry);
      }
    }
    for (Node node : merged) {
      if (node instanceof MappingNode other) {
        collect(other, visited);
      } else {
        owner
            .child("<<", Setting.lineOf(node), null)
            .fault("can merge only maps, as in <<: *name.");
      }
    }
  }
}
