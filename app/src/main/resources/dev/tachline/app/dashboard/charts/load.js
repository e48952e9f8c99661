// The charts of how much was served. A past step with no point had no traffic, so it is 0.
import { compact } from "../base/format.js";
import { failures } from "../parts/figures.js";
import { linear } from "./axes.js";
import { timeChart } from "./time-chart.js";

/** @typedef {import("./quality.js").Backdrop} Backdrop */
/** @typedef {[label: string, color: string, valueOf: (point: Api.Point) => number | null]} Measure */

/**
 * @param {Backdrop} backdrop
 * @param {{key: string, unit?: string, search?: Params}} about
 * @param {Measure[]} measures
 */
function loadChart({ steps, tinted }, { key, unit, search = { sort: "e2e" } }, ...measures) {
  const lines = measures.map(([label, color, valueOf]) => ({
    label,
    color,
    filled: measures.length === 1,
    values: steps.points.map((point, at) =>
      point ? valueOf(point) : steps.spans[at].to < steps.knownUntil ? 0 : null,
    ),
  }));
  const vertical = linear(compact);
  return timeChart({ key, unit, steps, tinted, lines, format: compact, vertical, search });
}

/** @param {Backdrop} backdrop */
export function throughputChart(backdrop) {
  return loadChart(
    backdrop,
    { key: "throughput", unit: "requests a second" },
    ["Arrived", "series-low", (point) => point.arrivals / point.throughput.seconds],
    ["Good", "good", (point) => point.throughput.good_requests_per_s],
    ["Finished", "series", (point) => point.throughput.requests_per_s],
  );
}

/** @param {Backdrop} backdrop */
export function openChart(backdrop) {
  return loadChart(
    backdrop,
    { key: "open" },
    ["From durations", "series-low", inFlight],
    ["Counted live", "series", (point) => point.open_requests],
  );
}

/**
 * By Little's law. Requests that come whole, as from a file, are never seen open.
 *
 * @param {Api.Point} point
 */
function inFlight({ latency_ms: { e2e, failed_e2e }, throughput }) {
  const busyMs = [e2e, failed_e2e].reduce(
    (sum, each) => sum + (each ? each.mean * each.count : 0),
    0,
  );
  return busyMs / 1000 / throughput.seconds;
}

/** @param {Backdrop} backdrop */
export function outputChart(backdrop) {
  return loadChart(backdrop, { key: "output", unit: "a second" }, [
    "Tokens",
    "series",
    (point) => point.throughput.output_tokens_per_s,
  ]);
}

/** @param {Backdrop} backdrop */
export function failureChart(backdrop) {
  return loadChart(
    backdrop,
    { key: "failures", unit: "a minute", search: { show: "failed" } },
    ["Throttled", "series-low", (p) => (60 * p.requests.throttled) / p.throughput.seconds],
    ["Errors and lost", "bad", (point) => (60 * failures(point)) / point.throughput.seconds],
  );
}

/**
 * @param {Backdrop} backdrop
 * @param {string} currency
 */
export function spendChart(backdrop, currency) {
  return loadChart(backdrop, { key: "spend", unit: `${currency} an hour` }, [
    "Rate",
    "series",
    ({ cost, throughput }) =>
      cost.unpriced_requests > 0 && Number(cost.amount) === 0
        ? null
        : (3600 * Number(cost.amount)) / throughput.seconds,
  ]);
}
