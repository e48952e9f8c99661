package dev.tachline.bench.faults;

import java.util.Locale;

/** The faults. */
enum Kind {
  KILL_TOPOLOGY(Target.TOPOLOGY, Length.BRIEF),
  KILL_SINK(Target.SINK, Length.BRIEF),
  KILL_INGEST(Target.GATEWAY, Length.BRIEF),
  KILL_BROKER(Target.KAFKA, Length.BRIEF),
  KILL_DATABASE(Target.DATABASE, Length.BRIEF),
  PAUSE_TOPOLOGY(Target.TOPOLOGY, Length.UNTIL_BYPASSED),
  PAUSE_SINK(Target.SINK, Length.UNTIL_BYPASSED),
  PAUSE_BROKER(Target.KAFKA, Length.UNTIL_BYPASSED),
  LOST_STATE(Target.TOPOLOGY, Length.BRIEF),
  SCALE(Target.TOPOLOGY, Length.BRIEF),
  BROKER_OUTAGE(Target.KAFKA, Length.UNTIL_BYPASSED),
  KAFKA_OUTAGE(Target.KAFKA, Length.LONG),
  REGISTRY_OUTAGE(Target.GATEWAY, Length.LONG),
  DATABASE_OUTAGE(Target.DATABASE, Length.LONG),
  FULL_DISK(Target.EMBEDDED, Length.BRIEF),
  REPEATS(Target.INPUT, Length.BRIEF),
  POISON(Target.INPUT, Length.BRIEF),
  BAD_CLOCKS(Target.INPUT, Length.BRIEF);

  /** What a fault strikes. */
  enum Target {
    TOPOLOGY,
    SINK,
    GATEWAY,
    KAFKA,
    DATABASE,
    EMBEDDED,
    INPUT
  }

  /** How long a fault lasts. */
  enum Length {
    /** A few seconds. */
    BRIEF,
    /** Longer than the transaction timeout. */
    LONG,
    /** As long, and if nothing else is wrong, until results flow without the part. */
    UNTIL_BYPASSED
  }

  private final Target target;
  private final Length length;

  Kind(Target target, Length length) {
    this.target = target;
    this.length = length;
  }

  Target target() {
    return target;
  }

  Length length() {
    return length;
  }

  /** Scaling waits for results at each step, and the full disk has a server of its own. */
  boolean canComeSecond() {
    return this != SCALE && this != FULL_DISK;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
