import { day, timeOfDay } from "../base/clock.js";
import { h } from "../base/dom.js";
import { during, go, linkTo } from "../base/location.js";
import { nameOf, term } from "../base/terms.js";
import { panel } from "../parts/panels.js";
import { legendEntry } from "../parts/share-bar.js";
import { dateInZone, timeAxis } from "./axes.js";
import { DRAG_PX, pickOnClick, steerByKeys, zoomToSelection } from "./gestures.js";
import { drawSpans, drawTargets } from "./marks.js";
import { color, plot } from "./plot.js";

/** @typedef {import("../vendor/uplot.js").default} Chart */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {string} color
 * @property {(number | null)[]} values one for each step
 * @property {boolean} [filled]
 */

/**
 * @typedef {object} TimeChart
 * @property {string} key the term that it shows
 * @property {string} [unit]
 * @property {import("./steps.js").Steps} steps
 * @property {Line[]} lines the last is the one whose spikes a click finds
 * @property {import("./axes.js").Format} format
 * @property {import("./axes.js").Vertical} vertical
 * @property {Params} search the requests that a click on a step lists
 * @property {boolean} [lowIsBad]
 * @property {{slo: string, value: number}[]} [targets]
 * @property {Span[]} [tinted]
 * @property {(chart: Chart) => void} [paint] draws in place of the lines
 */

/**
 * A panel with a chart over time. Its legend reads the values under the cursor.
 *
 * @param {TimeChart} spec
 */
export function timeChart(spec) {
  const { key, steps, lines, format, vertical, paint, targets = [] } = spec;
  const levels = [...new Set(targets.map(({ value }) => value))].sort((one, other) => one - other);
  const readings = lines.map(() => h("b"));
  const time = h("span", { class: "muted" }, spec.unit);
  /** @param {number | null | undefined} index */
  const read = (index) => {
    const start = steps.spans[index ?? -1]?.from;
    time.textContent = start == null ? (spec.unit ?? "") : `${day(start)} ${timeOfDay(start)}`;
    section.classList.toggle("reading", start != null);
    lines.forEach(({ values }, line) => {
      readings[line].textContent = start == null ? "" : format(values[index ?? 0]);
    });
  };
  /** @param {number} index */
  const pick = (index) => go(linkTo("requests", { ...during(steps.spans[index]), ...spec.search }));
  /** @param {number} index */
  const badness = (index) => {
    const value = lines[lines.length - 1].values[index];
    return value === null ? -Infinity : spec.lowIsBad ? -value : value;
  };
  const element = plot(
    `${nameOf(key)} over time. Arrows move, Shift selects, and Enter opens.`,
    {
      ms: 1,
      tzDate: dateInZone,
      padding: [8, 18, 0, 0],
      scales: { x: { range: () => [steps.span.from, steps.span.to] }, y: vertical.scale },
      axes: [timeAxis(), vertical.axis],
      series: [{}, ...lines.map((line) => (paint ? { show: false } : seriesOf(line)))],
      cursor: {
        y: false,
        points: { size: 6 },
        drag: { x: true, y: false, setScale: false, dist: DRAG_PX },
        sync: { key: "time", filters: { pub: (type) => type === "mousemove" } },
      },
      hooks: {
        drawClear: [(chart) => drawSpans(chart, spec.tinted ?? [])],
        draw: [(chart) => paint?.(chart), (chart) => drawTargets(chart, levels)],
        setCursor: [(chart) => read(chart.cursor.idx)],
        setSelect: [(chart) => zoomToSelection(chart, steps.spans)],
        ready: [
          (chart) => pickOnClick(chart, badness, pick),
          (chart) => steerByKeys(chart, steps.spans, pick),
        ],
      },
    },
    [steps.spans.map(({ from, to }) => (from + to) / 2), ...lines.map((line) => line.values)],
  );
  element.tabIndex = 0;
  const legend = lines.map((line, index) => legendEntry(line, readings[index]));
  if (levels.length > 0) {
    const ends = new Set([levels[0], levels[levels.length - 1]]);
    const tip = targets.map(({ slo, value }) => `${slo}: ${vertical.format(value)}`).join(", ");
    const text = `target ${[...ends].map(vertical.format).join(" to ")}`;
    legend.push(h("li", { class: "target", "data-tip": `By SLO. ${tip}` }, text));
  }
  const section = panel(term(key), time, h("ul", { class: "legend" }, ...legend), element);
  section.dataset.chart = key;
  return section;
}

/**
 * @param {Line} line
 * @returns {import("../vendor/uplot.js").default.Series}
 */
function seriesOf({ color: name, values, filled }) {
  // A value between two gaps would otherwise not be drawn.
  const alone = [...values.keys()].filter(
    (at) => values[at] !== null && values[at - 1] == null && values[at + 1] == null,
  );
  return {
    stroke: color(name),
    width: 1.4,
    fill: filled ? color(name, 0.1) : undefined,
    points: { show: false, filter: () => alone, size: 5, fill: color(name) },
  };
}
