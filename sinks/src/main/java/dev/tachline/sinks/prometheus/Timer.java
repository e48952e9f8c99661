package dev.tachline.sinks.prometheus;

import static dev.tachline.sinks.prometheus.Histograms.DOUBLING;
import static dev.tachline.sinks.prometheus.Histograms.FIRST_TOKEN;
import static dev.tachline.sinks.prometheus.Histograms.PER_TOKEN;

import dev.tachline.core.summary.Metric;
import dev.tachline.core.window.WindowKey.Scope;
import org.jspecify.annotations.Nullable;

/** The name, meaning and classic buckets of one histogram. */
record Timer(String name, String help, Histograms buckets) {
  static final Timer STAGE =
      new Timer(
          "tachline_stage_duration", "Time that successful requests spent in a stage", DOUBLING);

  /** Null for what is not exported. Nodes have names of their own, so that no sum counts twice. */
  static @Nullable Timer of(Metric metric, Scope scope) {
    Timer fleet = of(metric);
    if (scope == Scope.TENANT) {
      return fleet;
    }
    return switch (metric) {
      case TTFT, TPOT, ITL, E2E ->
          new Timer(
              fleet.name.replaceFirst("gen_ai_(server|client_operation)", "tachline_node"),
              fleet.help + ", by node",
              fleet.buckets);
      default -> null;
    };
  }

  private static Timer of(Metric metric) {
    return switch (metric) {
      case TTFT ->
          new Timer(
              "gen_ai_server_time_to_first_token", "Time from arrival to first chunk", FIRST_TOKEN);
      case TPOT ->
          new Timer(
              "gen_ai_server_time_per_output_token",
              "A request's mean time for each token after its first",
              PER_TOKEN);
      case ITL ->
          new Timer(
              "gen_ai_client_operation_time_per_output_chunk",
              "Each gap between two chunks",
              DOUBLING);
      case E2E ->
          new Timer(
              "gen_ai_server_request_duration",
              "Time from arrival to finish of successful requests",
              DOUBLING);
      case TTST ->
          new Timer("tachline_time_to_second_token", "Time from first to second chunk", PER_TOKEN);
      case MAX_GAP -> new Timer("tachline_max_gap", "A request's longest gap", DOUBLING);
      case TTFA ->
          new Timer(
              "tachline_time_to_first_answer",
              "Time from arrival to the first chunk after any reasoning",
              DOUBLING);
      case FAILED_E2E ->
          new Timer(
              "tachline_failed_request_duration",
              "Time from arrival to finish of failed and cancelled requests",
              DOUBLING);
    };
  }
}
