import { h } from "../base/dom.js";
import { count, duration } from "../base/format.js";
import { linkTo } from "../base/location.js";
import { term } from "../base/terms.js";
import { note, panel } from "../parts/panels.js";
import { judged, named, table } from "../parts/table.js";
import { zoomLink } from "./gap-chart.js";
import { prefillsDuring } from "./gaps.js";
import { describePrefill } from "./lanes.js";

const LISTED_STALLS = 10;

/** @param {import("./gaps.js").Story} story */
export function stallPanel({ gaps, stallMs, prefills }) {
  const stalls = gaps.filter((gap) => gap.ms > stallMs).sort((one, other) => other.ms - one.ms);
  if (stalls.length === 0) {
    const text = gaps.length > 0 ? `No gap was over ${duration(stallMs)}.` : "No gap is stored.";
    return panel(term("stall"), null, note(text));
  }
  /** @param {import("./gaps.js").Gap} gap */
  const meanwhile = (gap) => {
    const [prefill, ...more] = prefillsDuring(gap, prefills);
    const link = prefill?.request_id && linkTo("request", { id: prefill.request_id });
    const others = more.length > 0 && ` and ${count(more.length)} more`;
    return h("span", {}, named(prefill && describePrefill(prefill), link), others);
  };
  /** @param {import("./gaps.js").Gap} gap */
  const start = ({ from, to, ms }) =>
    h("a", { href: zoomLink({ from: Math.max(0, from - ms), to: to + ms }) }, duration(from));
  const totalMs = stalls.reduce((sum, gap) => sum + gap.ms, 0);
  return panel(
    term("stall"),
    h("span", { class: "muted" }, `${count(stalls.length)}, for ${duration(totalMs)} in all`),
    table(
      [
        { title: "At", text: true, cell: start },
        { title: "Length", cell: (gap) => judged(duration(gap.ms), true) },
        { title: "Before chunk", cell: (gap) => count(gap.beforeChunk) },
        { title: "Prefill on the node meanwhile", text: true, cell: meanwhile },
      ],
      stalls.slice(0, LISTED_STALLS),
    ),
    stalls.length > LISTED_STALLS && note(`These are the ${LISTED_STALLS} longest.`),
  );
}
