import { count, duration } from "../base/format.js";
import { go, linkWith } from "../base/location.js";
import { logarithmic } from "../charts/axes.js";
import { DRAG_PX } from "../charts/gestures.js";
import { drawTargets } from "../charts/marks.js";
import { axis, color, dragged, paintInside, plot } from "../charts/plot.js";

/** As wide as the titles of the lanes in timeline.css, so that both share one axis of time. */
const GUTTER_PX = 84;

/** @param {Span} span in milliseconds from the arrival */
export function zoomLink({ from, to }) {
  return linkWith({ start_ms: from.toFixed(1), end_ms: to.toFixed(1) });
}

/**
 * A bar for each gap, as tall as it was long, and as wide.
 *
 * @param {import("./gaps.js").Story} story
 * @param {Span} view
 * @param {HTMLElement} reading where the gap under the cursor is described
 */
export function gapChart({ gaps: all, stallMs }, view, reading) {
  const gaps = all.filter((gap) => gap.to >= view.from && gap.from <= view.to);
  const lengths = gaps.map((gap) => gap.ms).filter((ms) => ms > 0);
  const extremes = [Math.min, Math.max].map((pick) =>
    lengths.reduce((one, other) => pick(one, other), stallMs),
  );
  const vertical = logarithmic(duration, [extremes[0] / 2, extremes[1]]);
  const stalls = gaps.filter((gap) => gap.ms > stallMs);
  /** @param {import("../vendor/uplot.js").default} chart */
  const paint = (chart) =>
    paintInside(chart, (canvas) => {
      const floor = chart.bbox.top + chart.bbox.height;
      const [usual, stalled] = [color("series", 0.85), color("bad", 0.3)];
      for (const gap of gaps.filter((each) => each.ms > 0)) {
        const [left, right] = [gap.from, gap.to].map((ms) =>
          Math.round(chart.valToPos(ms, "x", true)),
        );
        const top = chart.valToPos(gap.ms, "y", true);
        const apart = chart.bbox.width / gaps.length > 3 && right - left > 2 ? 1 : 0;
        canvas.fillStyle = gap.ms > stallMs ? stalled : usual;
        canvas.fillRect(left, top, Math.max(1, right - left - apart), floor - top);
      }
      canvas.font = `600 ${12 * devicePixelRatio}px system-ui, sans-serif`;
      canvas.textAlign = "center";
      canvas.textBaseline = "top";
      canvas.fillStyle = color("bad");
      stalls.forEach((stall) => markStall(chart, stall));
    });
  /** @param {import("../vendor/uplot.js").default} chart */
  const read = (chart) => {
    const left = chart.cursor.left ?? -1;
    const ms = chart.posToVal(left, "x");
    const gap = left < 0 ? undefined : gaps.find((each) => each.from <= ms && ms <= each.to);
    reading.textContent = gap ? `${duration(gap.ms)} before chunk ${count(gap.beforeChunk)}` : "";
  };
  return plot(
    `${count(gaps.length)} gaps between chunks, of which ${count(stalls.length)} are stalls`,
    {
      padding: [8, 20, 0, 0],
      scales: { x: { time: false, range: () => [view.from, view.to] }, y: vertical.scale },
      axes: [
        axis({ size: 26, space: 80, values: (_chart, ticks) => ticks.map(offset) }),
        { ...vertical.axis, size: GUTTER_PX },
      ],
      series: [{}, { show: false }],
      cursor: { y: false, drag: { x: true, y: false, setScale: false, dist: DRAG_PX } },
      hooks: {
        draw: [paint, (chart) => drawTargets(chart, [stallMs])],
        setCursor: [read],
        setSelect: [(chart) => chart.select.width > 0 && go(zoomLink(dragged(chart)))],
      },
    },
    [[view.from, view.to], extremes],
  );
}

/**
 * Caps a stall's bar, and writes its length inside if that fits.
 *
 * @param {import("../vendor/uplot.js").default} chart
 * @param {import("./gaps.js").Gap} stall
 */
function markStall(chart, { from, to, ms }) {
  const [left, right] = [from, to].map((x) => Math.round(chart.valToPos(x, "x", true)));
  const top = chart.valToPos(ms, "y", true);
  const text = `stall, ${duration(ms)}`;
  chart.ctx.fillRect(left, top, Math.max(2, right - left), 2 * devicePixelRatio);
  if (chart.ctx.measureText(text).width < right - left) {
    chart.ctx.fillText(text, (left + right) / 2, top + 8 * devicePixelRatio);
  }
}

/** @param {number} ms with every digit that a close zoom needs */
function offset(ms) {
  return `${Number((ms / 1000).toFixed(4))} s`;
}
