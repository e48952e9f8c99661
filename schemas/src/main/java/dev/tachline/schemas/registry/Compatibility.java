package dev.tachline.schemas.registry;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** What a subject asks of a new version, under Confluent's names. */
public enum Compatibility {
  NONE(false, false, false),
  BACKWARD(true, false, false),
  BACKWARD_TRANSITIVE(true, false, true),
  FORWARD(false, true, false),
  FORWARD_TRANSITIVE(false, true, true),
  FULL(true, true, false),
  FULL_TRANSITIVE(true, true, true);

  private final boolean backward;
  private final boolean forward;
  private final boolean transitive;

  Compatibility(boolean backward, boolean forward, boolean transitive) {
    this.backward = backward;
    this.forward = forward;
    this.transitive = transitive;
  }

  /** Why {@code next} may not follow {@code earlier}, which is oldest first. Empty if it may. */
  public List<String> conflicts(Schema next, List<Schema> earlier) {
    List<String> conflicts = new ArrayList<>();
    int first = transitive ? 0 : Math.max(0, earlier.size() - 1);
    for (Schema old : earlier.subList(first, earlier.size())) {
      if (backward) {
        collect(next, old, "the new schema cannot read old data", conflicts);
      }
      if (forward) {
        collect(old, next, "the old schema cannot read new data", conflicts);
      }
    }
    return conflicts;
  }

  private static void collect(Schema reader, Schema writer, String direction, List<String> into) {
    for (var found :
        SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
            .getResult()
            .getIncompatibilities()) {
      into.add(
          direction
              + ": "
              + found.getType()
              + " at "
              + found.getLocation()
              + " ("
              + found.getMessage()
              + ")");
    }
  }
}
