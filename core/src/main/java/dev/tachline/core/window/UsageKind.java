package dev.tachline.core.window;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.state.ChargeState;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** Usage keys and their totals. */
enum UsageKind implements PartKind<UsageKey, UsageTotal> {
  INSTANCE;

  @Override
  public long startMicros(UsageKey key) {
    return key.startMicros();
  }

  @Override
  public long endMicros(UsageKey key) {
    return key.endMicros();
  }

  @Override
  public UsageTotal empty() {
    return new UsageTotal();
  }

  @Override
  public void merge(UsageTotal into, UsageTotal from) {
    into.add(from.requests(), from.tokens());
  }

  @Override
  public int weightBytes(UsageTotal total) {
    return 128;
  }

  @Override
  public void writeKey(StateWriter out, UsageKey key) {
    out.number(key.startMicros());
    out.number(key.endMicros());
    out.text(key.tenant());
    out.text(key.model());
    out.optionalText(key.useCase());
    out.text(key.status().name());
    out.flag(key.estimated());
    ChargeState.write(out, key.charge());
  }

  @Override
  public UsageKey readKey(StateReader in) {
    return new UsageKey(
        in.number(),
        in.number(),
        in.text(),
        in.text(),
        in.optionalText(),
        Status.valueOf(in.text()),
        in.flag(),
        ChargeState.read(in));
  }

  @Override
  public void writeTotal(StateWriter out, UsageTotal total) {
    TokenCounts tokens = total.tokens();
    out.number(total.requests());
    out.number(tokens.input());
    out.number(tokens.cachedInput());
    out.number(tokens.cacheWrite());
    out.number(tokens.output());
    out.number(tokens.reasoning());
  }

  @Override
  public UsageTotal readTotal(StateReader in) {
    UsageTotal total = new UsageTotal();
    total.add(
        in.number(),
        new TokenCounts(in.number(), in.number(), in.number(), in.number(), in.number()));
    return total;
  }
}
