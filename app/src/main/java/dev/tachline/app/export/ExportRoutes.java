package dev.tachline.app.export;

import dev.tachline.app.api.RequestParameters;
import dev.tachline.app.api.SummaryParameters;
import dev.tachline.app.billing.UsageRoute;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.Store;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The routes under {@code /api/v1/export}: whole tables, with no pages. */
public final class ExportRoutes {
  static final String PATH = "/api/v1/export/";
  static final String CSV = "csv";
  static final String PARQUET = "parquet";
  private static final String FOCUS = "focus";

  private ExportRoutes() {}

  public static List<Endpoint> endpoints(Store store, Policy policy) {
    return List.of(
        route(
            "requests",
            RequestParameters.NAMES,
            call -> RequestSheet.of(store, RequestParameters.filter(call))),
        route(
            "series",
            SummaryParameters.WITH_STEP,
            call -> SeriesSheet.of(slices(call, store, policy), policy.prices().currency())),
        usage(store));
  }

  private static Endpoint usage(Store store) {
    return Endpoint.get(PATH + "usage", Access.TENANTS, "The usage as CSV, Parquet or FOCUS.")
        .takes(UsageSheet.PARAMETERS)
        .takes("format")
        .answer(
            call -> {
              String format = call.choice("format", List.of(CSV, PARQUET, FOCUS));
              return format.equals(FOCUS)
                  ? UsageRoute.focus(store, call).asFile("usage.focus.csv")
                  : reply(UsageSheet.of(UsageRoute.endpoint(store), call), format)
                      .asFile("usage." + format);
            });
  }

  private static SeriesSlices slices(Call call, Store store, Policy policy) {
    return new SeriesSlices(
        store,
        SummaryParameters.parse(call, GroupBy.DEFAULT, policy.labels()),
        Objects.requireNonNullElse(SummaryParameters.step(call), Duration.ofHours(1)));
  }

  private static Endpoint route(
      String table, List<String> parameters, Function<Call, Sheet<?>> sheetFor) {
    return Endpoint.get(PATH + table, Access.TENANTS, "The " + table + " as CSV or Parquet.")
        .takes(parameters)
        .takes("format")
        .answer(
            call -> {
              String format = call.choice("format", List.of(CSV, PARQUET));
              return reply(sheetFor.apply(call), format).asFile(table + "." + format);
            });
  }

  private static <T> Reply reply(Sheet<T> sheet, String format) {
    return format.equals(CSV)
        ? Reply.stream(Reply.CSV, sheet::writeCsv)
        : Reply.stream("application/vnd.apache.parquet", new ParquetWriter<>(sheet)::writeTo);
  }
}
