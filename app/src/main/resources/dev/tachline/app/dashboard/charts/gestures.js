import { during, go, linkWith } from "../base/location.js";
import { dragged } from "./plot.js";

/** @typedef {import("../vendor/uplot.js").default} Chart */

export const DRAG_PX = 6;

/**
 * Zooms every view to the whole steps that a drag touched.
 *
 * @param {Chart} chart
 * @param {Span[]} spans
 */
export function zoomToSelection(chart, spans) {
  const { from, to } = dragged(chart);
  const touched = spans.filter((span) => span.to > from && span.from < to);
  if (chart.select.width > 0 && touched.length > 0) {
    go(linkWith(during({ from: touched[0].from, to: touched[touched.length - 1].to })));
  }
}

/**
 * A click picks the worst step near it, since a spike can be one pixel wide.
 *
 * @param {Chart} chart
 * @param {(index: number) => number} badness
 * @param {(index: number) => void} pick
 */
export function pickOnClick(chart, badness, pick) {
  let pressedX = 0;
  chart.over.addEventListener("pointerdown", (event) => (pressedX = event.clientX));
  chart.over.addEventListener("click", (event) => {
    if (Math.abs(event.clientX - pressedX) >= DRAG_PX) {
      return;
    }
    const x = event.clientX - chart.over.getBoundingClientRect().left;
    let worst = chart.posToIdx(x);
    for (let index = chart.posToIdx(x - 4); index <= chart.posToIdx(x + 4); index++) {
      worst = badness(index) > badness(worst) ? index : worst;
    }
    pick(worst);
  });
}

/**
 * The arrows move from step to step, and select with Shift. Enter zooms to a selection, or picks.
 *
 * @param {Chart} chart
 * @param {Span[]} spans
 * @param {(index: number) => void} pick
 */
export function steerByKeys(chart, spans, pick) {
  const holder = /** @type {HTMLElement} */ (chart.root.parentElement);
  const last = spans.length - 1;
  let index = last;
  let anchor = last;
  holder.addEventListener("blur", () => holder.removeAttribute("data-stepping"));
  holder.addEventListener("keydown", (event) => {
    const moves = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -10,
      PageDown: 10,
      Home: -last,
      End: last,
    };
    const move = new Map(Object.entries(moves)).get(event.key);
    if (event.key === "Enter") {
      if (anchor === index) {
        pick(index);
      } else {
        zoomToSelection(chart, spans);
      }
    } else if (move !== undefined && !event.altKey) {
      event.preventDefault();
      holder.setAttribute("data-stepping", "");
      index = Math.max(0, Math.min(last, index + move));
      anchor = event.shiftKey ? anchor : index;
      const [left, other] = [index, anchor].map((at) => chart.valToPos(chart.data[0][at], "x"));
      const width = Math.abs(left - other);
      const height = chart.over.clientHeight;
      chart.setCursor({ left, top: 0 });
      chart.setSelect({ left: Math.min(left, other), width, top: 0, height }, false);
    }
  });
}
