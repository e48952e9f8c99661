// The charts of how latency is distributed.
import { count, duration, percent } from "../base/format.js";
import { linear, logarithmic } from "./axes.js";
import { color, paintInside } from "./plot.js";
import { slowestBy, targetsOf } from "./quality.js";
import { timeChart } from "./time-chart.js";

/** @typedef {import("./quality.js").Backdrop} Backdrop */
/** @typedef {import("../vendor/uplot.js").default} Chart */

export const TTFT_BANDS = [
  { key: "under_200ms", label: "Under 200 ms", color: "series-low" },
  { key: "200_to_500ms", label: "200 to 500 ms", color: "series" },
  { key: "500_to_1000ms", label: "500 ms to 1 s", color: "amber" },
  { key: "over_1s", label: "Over 1 s", color: "bad" },
];

/**
 * @param {Chart} chart
 * @param {Span} span
 * @param {number} low
 * @param {number} high
 */
function fillCell(chart, { from, to }, low, high) {
  const [left, right] = [from, to].map((x) => Math.round(chart.valToPos(x, "x", true)));
  const [bottom, top] = [low, high].map((y) => Math.round(chart.valToPos(y, "y", true)));
  chart.ctx.fillRect(left, top, right - left, bottom - top);
}

/**
 * @param {string} metric
 * @param {number[]} edgesMs the upper edge of each band but the last
 * @param {Backdrop} backdrop
 */
export function heatMap(metric, edgesMs, { steps, slos }) {
  const edges = [edgesMs[0] / Math.SQRT2, ...edgesMs, edgesMs[edgesMs.length - 1] * Math.SQRT2];
  const columns = steps.points.map((point) => point?.histograms?.[metric] ?? []);
  const most = Math.max(1, ...columns.map((bands) => Math.max(0, ...bands)));
  const used = edges.filter((_, at) => columns.some((bands) => bands[at] || bands[at - 1]));
  const values = columns.map((bands) => bands.reduce((sum, samples) => sum + samples, 0));
  return timeChart({
    key: "heatmap",
    unit: `faint is 1 sample, and full is ${count(most)}`,
    steps,
    targets: targetsOf(slos, (slo) => slo.targets_ms[metric.replace("max_gap", "itl")]),
    lines: [{ label: "Samples", color: "heat", values }],
    format: count,
    vertical: logarithmic(duration, used, 1.2),
    search: slowestBy(metric),
    paint: (chart) =>
      paintInside(chart, (canvas) => {
        canvas.fillStyle = color("heat");
        columns.forEach((bands, step) =>
          bands.forEach((samples, band) => {
            // Logarithmic, so that a lone outlier can still be seen.
            const strength = Math.log(samples) / Math.log(Math.max(2, most));
            canvas.globalAlpha = samples > 0 ? 0.14 + 0.86 * strength ** 1.5 : 0;
            fillCell(chart, steps.spans[step], edges[band], edges[band + 1]);
          }),
        );
      }),
  });
}

/** @param {Backdrop} backdrop */
export function bandChart({ steps }) {
  const lines = TTFT_BANDS.map((band) => ({
    ...band,
    values: steps.points.map((point) => point?.ttft_share[band.key] ?? null),
  }));
  return timeChart({
    key: "bands",
    steps,
    lines,
    format: percent,
    vertical: linear(percent, () => [0, 1]),
    search: slowestBy("ttft"),
    paint: (chart) => {
      const floors = steps.spans.map(() => 0);
      for (const line of lines) {
        chart.ctx.fillStyle = color(line.color);
        line.values.forEach((share, step) => {
          fillCell(chart, steps.spans[step], floors[step], floors[step] + (share ?? 0));
          floors[step] += share ?? 0;
        });
      }
    },
  });
}
