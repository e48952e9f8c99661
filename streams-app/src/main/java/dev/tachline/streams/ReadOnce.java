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

  /** How far one topic has been read. */
  static final class Mark {
    private long offset = -1;
    private long appendMillis;

    /**
     * Says whether the record is new. A topic made anew repeats old offsets, but at later times.
     */
    boolean pass(long nextOffset, long nextMillis) {
      if (nextOffset <= offset && nextMillis <= appendMillis) {
        return false;
      }
      offset = nextOffset;
      appendMillis = Math.max(appendMillis, nextMillis);
      return true;
    }
  }

  ReadOnce(Journaled state) {
    this.state = state;
  }

  Mark markOf(String topic) {
    return marks.computeIfAbsent(topic, name -> new Mark());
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
