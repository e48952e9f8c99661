package dev.tachline.app.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Cursor;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.TokenClass;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.billing.BillingRefusal;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.UsageMonths;
import dev.tachline.sinks.billing.UsagePages;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code GET /api/v1/usage}: the ledger, summed by tenant, model, status and price. */
public final class UsageRoute {
  private static final int USUAL_ROWS = 1_000;
  private static final int MOST_ROWS = 10_000;
  private static final Map<String, Duration> STEPS =
      Map.of("1m", Duration.ofMinutes(1), "1h", Duration.ofHours(1), "1d", Duration.ofDays(1));

  private UsageRoute() {}

  public static Endpoint endpoint(Store store) {
    return endpoint(new Books(store));
  }

  /** The selected usage as FOCUS CSV. */
  public static Reply focus(Store store, Call call) {
    if (call.text("step") != null) {
      throw new IllegalArgumentException(
          "step has no use with FOCUS, whose rows go by billing month.");
    }
    UsagePages.Query query =
        new UsagePages.Query(
            call.range().from(), call.range().to(), call.text("tenant"), call.text("model"), null);
    return Reply.stream(
        Reply.CSV,
        out -> {
          try {
            out.write(
                FocusCsv.ofUsage(new UsageMonths(new Books(store)).read(query)).getBytes(UTF_8));
          } catch (BillingRefusal e) {
            throw Parameters.refusal(e);
          }
        });
  }

  static Endpoint endpoint(Books books) {
    return Endpoint.get("/api/v1/usage", Access.TENANTS, "Tokens and exact cost, from the ledger.")
        .takes("from", "to", "tenant", "model", "step", "limit", "cursor")
        .answer(Parameters.refusing(call -> answer(new UsagePages(books), call)));
  }

  private static Reply answer(UsagePages ledger, Call call) throws IOException {
    Instant from = call.range().from();
    Instant to = call.range().to();
    Duration step = STEPS.get(call.choice("step", List.of("none", "1m", "1h", "1d")));
    UsagePages.Page page =
        ledger.read(
            new UsagePages.Query(from, to, call.text("tenant"), call.text("model"), step),
            Cursor.read(call, UsagePages.Position.class),
            call.limit(USUAL_ROWS, MOST_ROWS));
    ObjectNode json = Reply.object();
    json.putObject("covered").put("from", minute(from)).put("to", minute(to));
    ArrayNode rows = json.putArray("rows");
    for (UsagePages.Entry entry : page.entries()) {
      String start = step == null ? null : Micros.toInstant(entry.startMicros()).toString();
      write(rows.addObject().put("start", start), entry.usage());
    }
    return Reply.json(json.put("next_cursor", Cursor.write(page.next())));
  }

  private static void write(ObjectNode row, Usage usage) {
    Usage.Kind kind = usage.kind();
    TokenCounts tokens = usage.tokens();
    Price price = kind.charge().price();
    row.put("tenant", kind.tenant())
        .put("model", kind.model())
        .put("status", kind.status().key())
        .put("billable", kind.charge().billable())
        .put("estimated", kind.estimated())
        .put("unpriced", kind.charge().unpriced())
        .put("unknown_tenant", kind.tenant().equals(Identity.UNKNOWN))
        .put("requests", usage.requests())
        .put("input_tokens", tokens.input())
        .put("cached_input_tokens", tokens.cachedInput())
        .put("cache_write_tokens", tokens.cacheWrite())
        .put("output_tokens", tokens.output())
        .put("reasoning_tokens", tokens.reasoning())
        .put("price_rule", price == null ? null : price.rule())
        .put("tier_above_input_tokens", price == null ? null : price.tierAboveInputTokens())
        .put("currency", price == null ? null : price.currency());
    for (TokenClass tokenClass : TokenClass.values()) {
      row.put(
          tokenClass.key() + "_rate",
          price == null ? null : tokenClass.rate(price.perMillion()).toPlainString());
    }
    row.put("cost", price == null ? null : price.perMillion().costOf(tokens).toPlainString());
  }

  private static @Nullable String minute(@Nullable Instant time) {
    return time == null ? null : Micros.toInstant(Period.minuteFrom(time)).toString();
  }
}
