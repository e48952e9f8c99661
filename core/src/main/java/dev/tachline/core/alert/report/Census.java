package dev.tachline.core.alert.report;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A partition's open requests, and its clock. It follows the digests that were due by then.
 *
 * @param sources how many partitions report
 * @param lanes by model and node
 */
public record Census(int source, int sources, long timeMicros, Map<Subject, Load> lanes)
    implements Report {
  /**
   * The open requests of one model on one node.
   *
   * @param late how many are in each kind of wait
   */
  public record Load(long open, Map<Wait, Long> late) {
    void write(StateWriter out) {
      out.number(open);
      Saved.write(out, late, Wait::write, (requests, to) -> to.number(requests));
    }

    static Load read(StateReader in) {
      Load load = new Load(in.number(), new HashMap<>());
      Saved.read(in, load.late, Wait::read, StateReader::number);
      return load;
    }
  }

  /**
   * A silence that has gone past a request's target.
   *
   * @param streaming the request has had tokens
   * @param lateSeconds how much of the silence is past the target
   * @param tenant null when there were too many to tell apart
   */
  public record Wait(
      boolean streaming, long silentSeconds, long lateSeconds, @Nullable String tenant) {
    void write(StateWriter out) {
      out.flag(streaming);
      out.number(silentSeconds);
      out.number(lateSeconds);
      out.optionalText(tenant);
    }

    static Wait read(StateReader in) {
      return new Wait(in.flag(), in.number(), in.number(), in.optionalText());
    }
  }

  @Override
  public void write(StateWriter out) {
    out.number(source);
    out.number(sources);
    out.number(timeMicros);
    Saved.write(out, lanes, Subject::write, Load::write);
  }

  static Census read(StateReader in) {
    Census census = new Census(in.integer(), in.integer(), in.number(), new HashMap<>());
    Saved.read(in, census.lanes, Subject::read, Load::read);
    return census;
  }
}
