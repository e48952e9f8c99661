package dev.tachline.streams;

import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HashMap;
import java.util.Map;

/**
 * Saves, with some state, how far into each topic that state reaches. Kafka forgets the offsets of
 * a group that is idle for a week and then starts it from the beginning, which would count
 * everything again.
 */
final class ReadOnce implements Journaled {
  private final Journaled state;
  private final Map<String, Mark> marks = new HashMap<>();

  private static final class Mark {
    private long offset = -1;
    private long appendMillis;
  }

  ReadOnce(Journaled state) {
    this.state = state;
  }

  /** Says whether the record is new. A topic made anew repeats old offsets, but at later times. */
  boolean pass(String topic, long offset, long appendMillis) {
    Mark mark = marks.computeIfAbsent(topic, name -> new Mark());
    if (offset <= mark.offset && appendMillis <= mark.appendMillis) {
      return false;
    }
    mark.offset = offset;
    mark.appendMillis = Math.max(mark.appendMillis, appendMillis);
    return true;
  }

  @Override
  public void writeChanges(StateWriter out) {
    writeMarks(out);
    state.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    writeMarks(out);
    state.writeSnapshot(out);
  }

  private void writeMarks(StateWriter out) {
    out.map(
        marks,
        mark -> {
          out.number(mark.offset);
          out.number(mark.appendMillis);
        });
  }

  @Override
  public void replay(StateReader in) {
    marks.putAll(
        in.map(
            () -> {
              Mark mark = new Mark();
              mark.offset = in.number();
              mark.appendMillis = in.number();
              return mark;
            }));
    state.replay(in);
  }
}
