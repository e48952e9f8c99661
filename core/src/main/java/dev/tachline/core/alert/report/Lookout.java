package dev.tachline.core.alert.report;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Ceiling;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.assembly.LiveAssembler;
import dev.tachline.core.assembly.Pulse;
import dev.tachline.core.assembly.StageSamples;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches one partition for the judge. It works for each closed request and each second, never for
 * each event, and adds up before it reports, so the judge's load does not follow the traffic.
 *
 * <p>Requests are dated by when the log took them, so a sender's clock does not matter.
 */
public final class Lookout implements Journaled {
  /** A window that ends further from the clock than this is from a backfill. */
  private static final long LIVE_WINDOW_MICROS = 65_000_000;

  private final PolicySource policy;
  private final AlertRules rules;
  private final int source;
  private final int sources;
  private final Consumer<Report> output;
  private final Drafts drafts;
  private final SenderClocks senders = new SenderClocks();
  private long clockMicros;

  public Lookout(
      PolicySource policy, AlertRules rules, int source, int sources, Consumer<Report> output) {
    this.policy = policy;
    this.rules = rules;
    this.source = source;
    this.sources = sources;
    this.output = output;
    this.drafts = new Drafts(output);
  }

  /** Takes a request that closed, with what its start said. */
  public void closed(RequestRecord record, @Nullable Attribution started, Pulse pulse) {
    Identity identity = record.identity();
    Subject lane = Subject.lane(identity.model(), identity.node());
    // The census knows a request only by its start, which need not name the node.
    Subject startLane = started == null ? lane : Subject.lane(started.model(), started.node());
    boolean lost = record.status() == Status.LOST;
    if (!lost) {
      senders.observe(startLane, pulse);
    }
    if (!senders.isLive(startLane, pulse) || record.revision() > 0) {
      return;
    }
    Digest digest = drafts.at(Math.max(clockMicros, pulse.progressMicros()));
    if (!lost) {
      Activity activity = activity(digest, lane);
      activity.countFinished(record);
      sampleTtft(activity, pulse, Long.MAX_VALUE);
      if (record.status() == Status.OK) {
        activity(digest, startLane).noteSuccess(pulse);
      }
    }
    countGoodput(digest, record);
    for (Ceiling ceiling : rules.ceilings()) {
      if (ceiling.match().matches(identity)) {
        sample(digest, ceiling, identity, Samples.of(record, ceiling.metric()));
      }
    }
  }

  /** Takes stages that came after their request closed, which only its own clock can date. */
  public void staged(StageSamples late) {
    Identity identity = late.series();
    if (!isRecent(Subject.lane(identity.model(), identity.node()), late.finishMicros())) {
      return;
    }
    for (Ceiling ceiling : rules.ceilings()) {
      late.summary()
          .stages()
          .forEach(
              (stage, durations) -> {
                if (ceiling.metric().equals(Slo.STAGE_PREFIX + stage)
                    && ceiling.match().matches(identity)) {
                  sample(drafts.at(clockMicros), ceiling, identity, durations);
                }
              });
    }
  }

  private boolean isRecent(Subject lane, long senderMicros) {
    long ageMicros = clockMicros - senderMicros;
    return Math.abs(ageMicros) < LIVE_WINDOW_MICROS
        || Math.abs(ageMicros - senders.lagMicros(lane)) < LIVE_WINDOW_MICROS;
  }

  /** Takes this partition's share of a window. */
  public void window(Partial partial) {
    WindowKey key = partial.key();
    if (key.scope() != WindowKey.Scope.NODE) {
      return;
    }
    Subject lane = Subject.lane(key.model(), key.node());
    if (isRecent(lane, key.endMicros())) {
      drafts
          .at(clockMicros)
          .vitals()
          .computeIfAbsent(lane, absent -> new Vitals())
          .add(Vitals.of(partial.summary()));
    }
  }

  /** Takes an addition to the ledger. Money that a backfill brings to light is spent too. */
  public void usage(UsagePart part) {
    Price price = part.key().charge().price();
    BigDecimal cost = part.cost();
    if (price != null && cost != null) {
      long startMicros = part.key().startMicros();
      YearMonth month = YearMonth.from(Micros.toInstant(startMicros).atZone(rules.zone()));
      Subject account =
          new Subject(Spend.periodOf(month, price.currency()), null, null, part.key().tenant());
      drafts.at(clockMicros).spend().merge(account, new Spend(cost, startMicros), Spend::plus);
    }
  }

  /** Reports, now that everything appended before {@code nowMicros} is in. */
  public void advanceTo(long nowMicros, LiveAssembler assembler) {
    CensusTaker census = new CensusTaker(policy.current(), nowMicros);
    assembler.forEachStarted((started, pulse) -> visit(started, pulse, nowMicros, census));
    clockMicros = nowMicros;
    senders.forgetIdle(nowMicros);
    drafts.sendAll();
    output.accept(census.finish(source, sources));
  }

  private void visit(Attribution started, Pulse pulse, long nowMicros, CensusTaker census) {
    Subject lane = Subject.lane(started.model(), started.node());
    boolean progressed = pulse.progressMicros() > clockMicros;
    if (progressed) {
      senders.observe(lane, pulse);
    }
    if (!senders.isLiveWhileOpen(lane, pulse)) {
      return;
    }
    if (progressed) {
      Activity activity = activity(drafts.at(nowMicros), lane);
      activity.noteProgress(pulse);
      sampleTtft(activity, pulse, nowMicros);
    }
    if (!pulse.ended()) {
      census.count(lane, started, pulse);
    }
  }

  /** Each TTFT is taken once: by the first census after it was known, or else at the close. */
  private void sampleTtft(Activity activity, Pulse pulse, long untilMicros) {
    if (pulse.ttftKnownMicros() > clockMicros
        && pulse.ttftKnownMicros() <= untilMicros
        && pulse.ttftMicros() >= 0) {
      activity.ttft().add((double) pulse.ttftMicros());
    }
  }

  private static Activity activity(Digest digest, Subject lane) {
    return digest.activity().computeIfAbsent(lane, absent -> new Activity());
  }

  private void countGoodput(Digest digest, RequestRecord record) {
    Judgement judgement = record.judgement();
    if (!judgement.verdict().isEligible()) {
      return;
    }
    boolean bad = judgement.verdict() == Judgement.Verdict.BAD;
    Identity identity = record.identity();
    countGoodput(digest, new Subject(judgement.slo(), identity.model(), null, null), identity, bad);
    if (rules.burn().tenants().stream().anyMatch(match -> match.matches(identity))) {
      countGoodput(
          digest,
          new Subject(judgement.slo(), identity.model(), null, identity.tenant()),
          identity,
          bad);
    }
  }

  private void countGoodput(Digest digest, Subject series, Identity identity, boolean bad) {
    Goodput goodput =
        digest.goodput().computeIfAbsent(series, absent -> new Goodput(new Share(), new Hits()));
    goodput.share().count(bad);
    if (bad) {
      drafts.hit(goodput.hits(), identity.tenant());
    }
  }

  private void sample(Digest digest, Ceiling ceiling, Identity identity, Distribution durations) {
    if (durations.count() > 0) {
      Samples samples =
          digest.samples().computeIfAbsent(ceiling.seriesOf(identity), absent -> new Samples());
      boolean above = durations.maxMicros() > (double) Micros.of(ceiling.limit());
      samples.durations().merge(durations);
      samples.requests().count(above);
      if (above) {
        drafts.hit(samples.hits(), identity.tenant());
      }
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    write(out, false);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    write(out, true);
  }

  private void write(StateWriter out, boolean whole) {
    out.number(clockMicros);
    senders.write(out, whole);
    drafts.write(out);
  }

  @Override
  public void replay(StateReader in) {
    clockMicros = in.number();
    senders.replay(in);
    drafts.replay(in);
  }
}
