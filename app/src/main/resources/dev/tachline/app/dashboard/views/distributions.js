import { h } from "../base/dom.js";
import { count, duration, percent } from "../base/format.js";
import { linkWith } from "../base/location.js";
import { definitionOf, nameOf, term } from "../base/terms.js";
import { TTFT_BANDS, bandChart, heatMap } from "../charts/spread.js";
import { stepsOf } from "../charts/steps.js";
import { budgetPanel } from "../parts/budget.js";
import { grid, nothingFinished, panel } from "../parts/panels.js";
import { shareBar } from "../parts/share-bar.js";
import { table } from "../parts/table.js";

const METRICS = ["ttft", "tpot", "itl", "max_gap", "ttst", "ttfa", "e2e"];

/** @type {View} */
export const distributions = {
  title: "Distributions",
  tab: "distributions",
  ranged: true,
  live: true,
  filters: ["model", "tenant", "use_case", "node", "labels.*"],
  async render(scope) {
    const { get, selection, params } = scope;
    const metric = METRICS.find((each) => each === params.get("metric")) ?? "ttft";
    const [{ groups }, series, { slos }] = await Promise.all([
      get("summary", { ...selection, group_by: "none" }),
      get("series", { ...selection, histogram: metric }),
      get("dashboard/slos", selection),
    ]);
    if (groups.length === 0) {
      return [nothingFinished(scope)];
    }
    const [total] = groups;
    const measured = METRICS.filter((each) => total.latency_ms[each] || each === metric);
    const backdrop = { steps: stepsOf(series, scope.server), slos };
    const map = heatMap(metric, series.histogram_edges_ms ?? [], backdrop);
    map.querySelector("h2")?.after(metricChooser(measured, metric));
    const bands = bandChart(backdrop);
    bands.append(h("h3", {}, "Over the whole range"), bandTotals(total));
    return [
      map,
      grid("two", bands, budgetPanel(total)),
      grid(
        "two",
        statisticsPanel(
          "Metric",
          measured.map((key) => [term(key), total.latency_ms[key], key.replace("max_gap", "itl")]),
          total,
        ),
        Object.keys(total.stages_ms).length > 0 &&
          statisticsPanel(
            "Stage",
            Object.entries(total.stages_ms).map(([name, each]) => [name, each, `stage.${name}`]),
            total,
          ),
      ),
    ];
  },
};

/**
 * @param {string[]} metrics
 * @param {string} chosen
 */
function metricChooser(metrics, chosen) {
  const option = (/** @type {string} */ metric) =>
    h(
      "a",
      {
        class: "button",
        href: linkWith({ metric }),
        "aria-current": metric === chosen && "true",
        "data-tip": definitionOf(metric),
      },
      nameOf(metric),
    );
  return h("div", { class: "joined" }, ...metrics.map(option));
}

/** @param {Api.Figures} total */
function bandTotals({ ttft_share }) {
  return shareBar(
    TTFT_BANDS.map((band) => ({
      ...band,
      size: ttft_share[band.key] ?? 0,
      text: percent(ttft_share[band.key]),
    })),
  );
}

/** @typedef {[name: Child, statistics: Api.Statistics | undefined, target: string]} Row */

/**
 * @param {string} kind
 * @param {Row[]} rows
 * @param {Api.Figures} total
 */
function statisticsPanel(kind, rows, { goodput }) {
  /** @type {(keyof Api.Statistics)[]} */
  const figures = ["mean", "p50", "p95", "p99", "max"];
  return panel(
    `By ${kind.toLowerCase()}`,
    null,
    table(
      [
        { title: kind, text: true, cell: ([name]) => name },
        { title: "Samples", cell: ([, statistics]) => count(statistics?.count) },
        ...figures.map((title) => ({
          title,
          cell: (/** @type {Row} */ [, statistics]) => duration(statistics?.[title]),
        })),
        { title: "Missed target", cell: ([, , target]) => count(goodput.missed[target]) },
      ],
      rows,
    ),
  );
}
