package dev.tachline.schemas.wire;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.window.UsageKey;
import dev.tachline.core.window.UsagePart;
import java.io.IOException;

/** Writes and reads {@code usage.avsc}. */
final class UsageLayout {
  private UsageLayout() {}

  static void write(AvroOutput out, UsagePart part) throws IOException {
    UsageKey key = part.key();
    out.text(part.id());
    out.flag(part.late());
    out.number(key.startMicros());
    out.number(key.endMicros());
    out.text(key.tenant());
    out.text(key.model());
    out.optionalText(key.useCase());
    out.symbol(BillingFields.STATUSES, key.status());
    out.flag(key.estimated());
    out.number(part.requests());
    BillingFields.writeTokens(out, part.tokens());
    BillingFields.writeCharge(out, key.charge(), part.tokens());
  }

  static UsagePart read(AvroInput in) throws IOException {
    String id = in.text();
    boolean late = in.flag();
    long startMicros = in.number();
    long endMicros = in.number();
    String tenant = in.text();
    String model = in.text();
    String useCase = in.optionalText();
    Status status = in.knownSymbol("status", BillingFields.STATUSES);
    boolean estimated = in.flag();
    long requests = in.number();
    TokenCounts tokens = BillingFields.readTokens(in);
    Charge charge = BillingFields.readCharge(in);
    UsageKey key =
        new UsageKey(startMicros, endMicros, tenant, model, useCase, status, estimated, charge);
    return new UsagePart(id, late, key, requests, tokens);
  }
}
