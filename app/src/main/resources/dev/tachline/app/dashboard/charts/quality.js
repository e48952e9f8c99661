// The charts of how well requests were served.
import { duration, percent } from "../base/format.js";
import { linear, logarithmic } from "./axes.js";
import { timeChart } from "./time-chart.js";

/**
 * What the charts of one view share.
 *
 * @typedef {{steps: import("./steps.js").Steps, slos: Api.Slo[], tinted?: Span[]}} Backdrop
 */

/**
 * The value of each SLO that sets one.
 *
 * @param {Api.Slo[]} slos
 * @param {(slo: Api.Slo) => number | undefined} valueOf
 */
export function targetsOf(slos, valueOf) {
  return slos.flatMap((slo) => {
    const value = valueOf(slo);
    return value === undefined ? [] : [{ slo: slo.name, value }];
  });
}

/** @param {string} metric */
export function slowestBy(metric) {
  return { sort: metric === "itl" ? "max_gap" : metric };
}

/** @param {Backdrop} backdrop */
export function goodputChart({ steps, slos, tinted }) {
  const values = steps.points.map((point) => point?.goodput.ratio ?? null);
  const targets = targetsOf(slos, (slo) => slo.objective);
  const lowest = Math.min(
    0.98,
    ...values.map((value) => value ?? 1),
    ...targets.map((t) => t.value),
  );
  const margin = (1 - lowest) / 12;
  return timeChart({
    key: "goodput",
    steps,
    tinted,
    targets,
    lines: [{ label: "Met their SLO", color: "good", values }],
    format: percent,
    vertical: linear(percent, () => [Math.max(0, lowest - margin), 1 + margin]),
    search: { show: "bad" },
    lowIsBad: true,
  });
}

/**
 * @param {string} metric
 * @param {Backdrop} backdrop
 */
export function latencyChart(metric, { steps, slos, tinted }) {
  // Stalls are too few among all gaps to reach a percentile, and the target is on the longest.
  /** @type {(keyof Api.Statistics)[]} */
  const figures = metric === "itl" ? ["p50", "p99", "max"] : ["p50", "p95", "p99"];
  const lines = figures.map((figure, rank) => ({
    label: figure,
    color: ["series-low", "series", "series-high"][rank],
    values: steps.points.map((point) => point?.latency_ms[metric]?.[figure] ?? null),
  }));
  const targets = targetsOf(slos, (slo) => slo.targets_ms[metric]);
  const inView = lines.flatMap((line) => line.values).filter((value) => value !== null);
  if (targets.length > 0) {
    inView.push(Math.min(...targets.map((target) => target.value)));
  }
  return timeChart({
    key: metric,
    unit: "log scale",
    steps,
    tinted,
    targets,
    lines,
    format: duration,
    vertical: logarithmic(duration, inView),
    search: slowestBy(metric),
  });
}
