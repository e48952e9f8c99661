package dev.tachline.core.alert.report;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** Eligible requests, and the bad ones among them. */
public final class Share implements Sum<Share> {
  private long eligible;
  private long bad;

  void count(boolean isBad) {
    eligible++;
    bad += isBad ? 1 : 0;
  }

  public long eligible() {
    return eligible;
  }

  public long bad() {
    return bad;
  }

  /** 0 with nothing eligible. */
  public double badShare() {
    return eligible == 0 ? 0 : (double) bad / (double) eligible;
  }

  @Override
  public void add(Share other) {
    eligible += other.eligible;
    bad += other.bad;
  }

  @Override
  public void write(StateWriter out) {
    out.number(eligible);
    out.number(bad);
  }

  public static Share read(StateReader in) {
    Share share = new Share();
    share.eligible = in.number();
    share.bad = in.number();
    return share;
  }
}
