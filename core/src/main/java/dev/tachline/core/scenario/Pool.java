package dev.tachline.core.scenario;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Identical nodes that serve one model. Pools of the same model share its traffic. */
public record Pool(String model, int nodes, Engine engine, Map<String, String> labels) {
  public Pool {
    labels = Collections.unmodifiableMap(new TreeMap<>(labels));
  }

  /** Nodes are numbered from 1, on through all the pools of a model. */
  public static String nodeName(String model, int number) {
    return model + "-" + number;
  }
}
