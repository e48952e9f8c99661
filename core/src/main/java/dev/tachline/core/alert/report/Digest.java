package dev.tachline.core.alert.report;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HashMap;
import java.util.Map;

/**
 * What a partition saw in one second of the log. Only spend includes backfills.
 *
 * @param activity by model and node
 * @param vitals by model and node
 * @param goodput by SLO and model, and also by tenant for those that opted in
 * @param samples by a ceiling's series
 * @param spend by tenant, with the month and currency for a rule
 */
public record Digest(
    long timeMicros,
    Map<Subject, Activity> activity,
    Map<Subject, Vitals> vitals,
    Map<Subject, Goodput> goodput,
    Map<Subject, Samples> samples,
    Map<Subject, Spend> spend)
    implements Report {
  Digest(long timeMicros) {
    this(
        timeMicros,
        new HashMap<>(),
        new HashMap<>(),
        new HashMap<>(),
        new HashMap<>(),
        new HashMap<>());
  }

  @Override
  public void write(StateWriter out) {
    out.number(timeMicros);
    Saved.write(out, activity, Subject::write, Activity::write);
    Saved.write(out, vitals, Subject::write, Vitals::write);
    Saved.write(out, goodput, Subject::write, Goodput::write);
    Saved.write(out, samples, Subject::write, Samples::write);
    Saved.write(out, spend, Subject::write, Spend::write);
  }

  static Digest read(StateReader in) {
    Digest digest = new Digest(in.number());
    Saved.read(in, digest.activity, Subject::read, Activity::read);
    Saved.read(in, digest.vitals, Subject::read, Vitals::read);
    Saved.read(in, digest.goodput, Subject::read, Goodput::read);
    Saved.read(in, digest.samples, Subject::read, Samples::read);
    Saved.read(in, digest.spend, Subject::read, Spend::read);
    return digest;
  }
}
