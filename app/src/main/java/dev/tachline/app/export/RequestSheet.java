package dev.tachline.app.export;

import static dev.tachline.app.export.Column.Type.FLAG;
import static dev.tachline.app.export.Column.Type.FRACTION;
import static dev.tachline.app.export.Column.Type.MONEY;
import static dev.tachline.app.export.Column.Type.TEXT;
import static dev.tachline.app.export.Column.Type.TIME;
import static dev.tachline.app.export.Column.Type.WHOLE;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.query.RequestFilter;
import dev.tachline.sinks.query.RequestSearch;
import dev.tachline.sinks.query.Slowness;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row for each request, oldest first. */
final class RequestSheet {
  private final List<Column<RequestRecord>> columns = new ArrayList<>();

  private RequestSheet() {
    addIdentity();
    addOutcome();
    addTokens();
    addLatency();
    addCost();
  }

  static Sheet<RequestRecord> of(Store store, RequestFilter filter) {
    return new Sheet<>(
        new RequestSheet().columns,
        reader ->
            new RequestSearch(store)
                .scan(
                    filter, /* withTimelines= */ false, stored -> reader.accept(stored.request())));
  }

  private void addIdentity() {
    add("request_id", TEXT, RequestRecord::requestId);
    add("parent_id", TEXT, request -> request.identity().parentId());
    add("trace_id", TEXT, request -> request.identity().traceId());
    add("model", TEXT, request -> request.identity().model());
    add("tenant", TEXT, request -> request.identity().tenant());
    add("use_case", TEXT, request -> request.identity().useCase());
    add("node", TEXT, request -> request.identity().node());
    add("labels", TEXT, request -> json(request.identity().labels()));
  }

  private void addOutcome() {
    add("arrival", TIME, request -> time(request.arrivalMicros()));
    add("finish", TIME, request -> time(request.finishMicros()));
    add("status", TEXT, request -> request.status().key());
    add("http_status", WHOLE, RequestRecord::httpStatus);
    add("error_type", TEXT, RequestRecord::errorType);
    add("incomplete", FLAG, request -> request.flags().incomplete());
    add("clock_skew", FLAG, request -> request.flags().clockSkew());
    add("estimated", FLAG, request -> request.flags().estimated());
    add("slo", TEXT, request -> request.judgement().slo());
    add("verdict", TEXT, request -> request.judgement().verdict().name().toLowerCase(Locale.ROOT));
    add("missed", TEXT, request -> String.join(",", request.judgement().missed()));
  }

  private void addTokens() {
    add("input_tokens", WHOLE, request -> request.tokens().input());
    add("cached_input_tokens", WHOLE, request -> request.tokens().cachedInput());
    add("cache_write_tokens", WHOLE, request -> request.tokens().cacheWrite());
    add("output_tokens", WHOLE, request -> request.tokens().output());
    add("reasoning_tokens", WHOLE, request -> request.tokens().reasoning());
    add("chunks", WHOLE, RequestRecord::chunks);
  }

  private void addLatency() {
    for (Slowness figure : Slowness.values()) {
      add(figure.key() + "_ms", FRACTION, request -> millis(figure.microsOf(request.latency())));
    }
    add("stages_us", TEXT, request -> json(request.stagesMicros()));
  }

  private void addCost() {
    add("billable", FLAG, request -> request.charge().billable());
    addPrice("currency", TEXT, Price::currency);
    add("cost", MONEY, RequestRecord::cost);
    addPrice("price_rule", TEXT, Price::rule);
    addPrice("tier_above_input_tokens", WHOLE, Price::tierAboveInputTokens);
    addPrice("input_rate", MONEY, price -> price.perMillion().input());
    addPrice("cached_input_rate", MONEY, price -> price.perMillion().cachedInput());
    addPrice("cache_write_rate", MONEY, price -> price.perMillion().cacheWrite());
    addPrice("output_rate", MONEY, price -> price.perMillion().output());
    addPrice("reasoning_rate", MONEY, price -> price.perMillion().reasoning());
  }

  private void addPrice(String name, Column.Type type, Function<Price, @Nullable Object> value) {
    add(
        name,
        type,
        request -> {
          Price price = request.charge().price();
          return price == null ? null : value.apply(price);
        });
  }

  private void add(String name, Column.Type type, Function<RequestRecord, @Nullable Object> value) {
    columns.add(new Column<>(name, type, value));
  }

  private static String json(Map<String, ?> map) {
    return map.isEmpty() ? "{}" : JsonNodeFactory.instance.pojoNode(new TreeMap<>(map)).toString();
  }

  private static @Nullable Instant time(@Nullable Long micros) {
    return micros == null ? null : Micros.toInstant(micros);
  }

  private static @Nullable Double millis(@Nullable Number micros) {
    return micros == null ? null : micros.doubleValue() / 1e3;
  }
}
