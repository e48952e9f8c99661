package dev.tachline.bench.faults;

import java.util.List;
import java.util.Optional;

/** A running pipeline, as far as watching and auditing it go. */
interface Site {
  List<Node> nodes();

  /** The processes that answer queries. */
  List<Node> apis();

  /** Takes posts, and is the schema registry. */
  Node gateway();

  String brokers();

  /** What is still amiss outside Tachline's own processes. */
  default Optional<String> trouble() {
    return Optional.empty();
  }
}
