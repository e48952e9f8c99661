import { color, paintInside } from "./plot.js";

/** @typedef {import("../vendor/uplot.js").default} Chart */

/**
 * Draws a dashed line at each of these values of y.
 *
 * @param {Chart} chart
 * @param {number[]} values
 */
export function drawTargets(chart, values) {
  const { left, width } = chart.bbox;
  paintInside(chart, (canvas) => {
    canvas.strokeStyle = color("amber");
    canvas.lineWidth = devicePixelRatio;
    canvas.setLineDash([4 * devicePixelRatio, 3 * devicePixelRatio]);
    canvas.beginPath();
    for (const value of values) {
      const y = Math.round(chart.valToPos(value, "y", true)) + 0.5;
      canvas.moveTo(left, y);
      canvas.lineTo(left + width, y);
    }
    canvas.stroke();
  });
}

/**
 * Tints spans of x. Those that overlap are no darker than one.
 *
 * @param {Chart} chart
 * @param {Span[]} spans
 */
export function drawSpans(chart, spans) {
  const { left, top, width, height } = chart.bbox;
  paintInside(chart, (canvas) => {
    canvas.beginPath();
    for (const { from, to } of spans) {
      const start = chart.valToPos(from, "x", true);
      const end = Math.min(left + width, chart.valToPos(to, "x", true));
      canvas.rect(start, top, Math.max(1, end - start), height);
    }
    canvas.fillStyle = color("bad", 0.08);
    canvas.fill();
  });
}
