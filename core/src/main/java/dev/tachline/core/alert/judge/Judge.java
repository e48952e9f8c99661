package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.fleet.Fleet;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads every partition's reports, and fires and resolves alerts. There is one for a pipeline.
 *
 * <p>Its measurements are journaled as the reports that made them, which is small. What has fired
 * is journaled as such, so a replay under other rules cannot change what was published.
 */
public final class Judge implements Journaled {
  /** Hung requests are judged at every tick, and the slower rules this often. */
  private static final long SLOW_MICROS = 5_000_000;

  private static final long AGEING_MICROS = 30_000_000;

  private final Pace pace = new Pace();
  private final Fleet fleet;
  private final Causes causes;
  private final HungRule hung;
  private final List<Rule> slowRules;
  private final Book book;
  private final List<Input> unsaved = new ArrayList<>();

  /** Takes what the judge publishes. */
  public interface Output {
    void alert(Alert alert);

    /** There were too many series or alerts, so some are not watched. */
    void overflowed();
  }

  private record Input(Report report, long wallMicros) {}

  public Judge(PolicySource policy, AlertRules rules, Output output) {
    fleet = new Fleet(output::overflowed);
    causes = new Causes(output::overflowed);
    book = new Book(output);
    hung = new HungRule(rules.hung(), fleet, causes);
    slowRules =
        List.of(
            new BurnRule(rules.burn(), policy, causes, output::overflowed),
            new CeilingRule(rules.ceilings(), causes, output::overflowed),
            new SilentRule(rules.silent(), hung, output::overflowed),
            new BudgetRule(rules, policy.current().prices().currency(), output::overflowed));
  }

  /**
   * Takes a report, which the caller gives up.
   *
   * @param wallMicros the real time, used only to tell whether the pipeline has caught up
   */
  public void add(Report report, long wallMicros) {
    unsaved.add(new Input(report, wallMicros));
    long before = pace.moment().nowMicros();
    if (measure(report, wallMicros)) {
      Moment moment = pace.moment();
      book.review(hung, moment);
      if (moment.nowMicros() / SLOW_MICROS != before / SLOW_MICROS) {
        slowRules.forEach(rule -> book.review(rule, moment));
      }
    }
  }

  /** Says whether the clock moved. */
  private boolean measure(Report report, long wallMicros) {
    Moment before = pace.moment();
    fleet.add(report);
    if (report instanceof Digest digest) {
      causes.add(digest);
      slowRules.forEach(rule -> rule.add(digest, before));
    }
    if (!(report instanceof Census census) || !pace.advance(census, wallMicros)) {
      return false;
    }
    long now = pace.moment().nowMicros();
    if (now / AGEING_MICROS != before.nowMicros() / AGEING_MICROS) {
      fleet.age(now);
      causes.age(now);
      slowRules.forEach(rule -> rule.age(now));
    }
    return true;
  }

  @Override
  public void writeChanges(StateWriter out) {
    out.flag(false);
    out.number(unsaved.size());
    for (Input input : unsaved) {
      out.bytes(input.report().encode());
      out.number(input.wallMicros());
    }
    unsaved.clear();
    book.write(out, false);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    out.flag(true);
    pace.write(out);
    fleet.write(out);
    causes.write(out);
    slowRules.forEach(rule -> rule.write(out));
    unsaved.clear();
    book.write(out, true);
  }

  @Override
  public void replay(StateReader in) {
    if (in.flag()) {
      pace.read(in);
      fleet.read(in);
      causes.read(in);
      slowRules.forEach(rule -> rule.read(in));
    } else {
      for (int left = in.length(); left > 0; left--) {
        measure(Report.decode(in.bytes()), in.number());
      }
    }
    book.replay(in);
  }
}
