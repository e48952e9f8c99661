package dev.tachline.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One place in the file, which may be empty. Its readers report a fault and return nothing instead
 * of throwing, so that reading goes on to the next fault.
 *
 * @param secret no value at or under this place may be shown
 */
record Setting(Source source, String path, int line, @Nullable Node node, boolean secret) {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final int SHOWN_CHARACTERS = 60;

  /** What all the settings of one file share. */
  record Source(Faults faults, Map<String, String> environment) {}

  static int lineOf(Node node) {
    return node.getStartMark().map(Mark::getLine).orElse(0) + 1;
  }

  Setting child(String name, int childLine, @Nullable Node value) {
    return new Setting(source, path.isEmpty() ? name : path + "." + name, childLine, value, secret);
  }

  Setting asSecret() {
    return new Setting(source, path, line, node, true);
  }

  boolean isAbsent() {
    return node == null
        || (node instanceof ScalarNode scalar
            && scalar.isPlain()
            && !isTagged()
            && NULLS.contains(scalar.getValue()));
  }

  /** Reports an absent value, with advice on what to write. */
  Setting required(String advice) {
    if (isAbsent()) {
      fault((node == null ? "is missing. " : "has no value. ") + advice);
    }
    return this;
  }

  void fault(String message) {
    source.faults().add(line, (path.isEmpty() ? "the file" : path) + " " + message);
  }

  /** Reports a fault with the value as written, so never with what a variable holds. */
  void reject(String message) {
    if (node instanceof ScalarNode scalar && !secret) {
      fault("(\"" + shortened(Variables.unmask(scalar.getValue())) + "\") " + message);
    } else {
      fault(message);
    }
  }

  static String shortened(String text) {
    return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
  }

  Optional<String> text() {
    if (isAbsent()) {
      return Optional.empty();
    }
    if (isTagged()) {
      fault("starts with a YAML tag (!). Quote the value, or write ${NAME} for a variable.");
      return Optional.empty();
    }
    if (node instanceof ScalarNode scalar) {
      return Optional.ofNullable(
          Variables.expand(Variables.unmask(scalar.getValue()), source.environment(), this::fault));
    }
    wrongKind("a single value");
    return Optional.empty();
  }

  /** Reads the text with a parser whose IllegalArgumentException continues the fault's sentence. */
  <T> Optional<T> as(Function<String, T> parser) {
    try {
      return text().map(parser);
    } catch (IllegalArgumentException e) {
      reject(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  List<Setting> items() {
    List<Setting> items = new ArrayList<>();
    if (node instanceof SequenceNode list) {
      for (Node item : list.getValue()) {
        items.add(new Setting(source, path + "[" + items.size() + "]", lineOf(item), item, secret));
      }
    } else if (!isAbsent()) {
      wrongKind("a list, written [a, b] or with - before each item");
    }
    return items;
  }

  /** Reports a value that is there but is no map. */
  boolean expectMap() {
    if (node instanceof MappingNode) {
      return true;
    }
    if (!isAbsent()) {
      wrongKind("a map, written name: value");
    }
    return false;
  }

  private void wrongKind(String expected) {
    String found = node instanceof MappingNode ? "a map" : "a single value";
    String message =
        "is "
            + (node instanceof SequenceNode ? "a list" : found)
            + ". It must be "
            + expected
            + ".";
    if (path.isEmpty()) {
      // The wrong file altogether, perhaps one that holds a key.
      fault(message);
    } else {
      reject(message);
    }
  }

  private boolean isTagged() {
    return node != null && node.getTag().getValue().startsWith("!");
  }
}
