import { h } from "../base/dom.js";
import { duration } from "../base/format.js";
import { term } from "../base/terms.js";
import { note, panel } from "./panels.js";
import { shareBar } from "./share-bar.js";

const AFTER_FIRST_TOKEN = ["kv_transfer", "tool", "decode"];

/** In the order in which they usually happen. */
const COLORS = new Map([
  ["network", "series-low"],
  ["retrieval", "good"],
  ["queue", "amber"],
  ["prefill", "violet"],
  ["kv_transfer", "rose"],
  ["tool", "brown"],
]);
const SPARE_COLORS = ["series-high", "brown", "rose"];

/**
 * @param {string} name
 * @param {number} position among the stages that are shown
 */
export function stageColor(name, position = 0) {
  return COLORS.get(name) ?? SPARE_COLORS[position % SPARE_COLORS.length];
}

/**
 * Where the time of the mean successful request went.
 *
 * @param {Api.Figures} figures
 */
export function budgetPanel({ stages_ms, latency_ms: { ttft, e2e }, requests }) {
  // A stage that only some requests have is spread over all of them, so that the parts add up.
  const stages = Object.entries(stages_ms).map(([label, { mean, count }], position) => ({
    label,
    color: stageColor(label, position),
    size: (mean * count) / Math.max(count, requests.ok),
  }));
  const order = [...COLORS.keys()];
  stages.sort((one, other) => order.indexOf(one.label) - order.indexOf(other.label));
  const early = stages.filter(({ label }) => !AFTER_FIRST_TOKEN.includes(label));
  const late = stages.filter(({ label }) => AFTER_FIRST_TOKEN.includes(label));
  const wait = ttft ? [{ label: "first token", color: "series-high", size: ttft.mean }] : early;
  const rest = ttft
    ? { label: "generating", color: "series" }
    : { label: "not timed", color: "border" };
  return panel(
    term("stages"),
    h("span", { class: "muted" }, "mean for a successful request"),
    ...(ttft ? split("Up to the first token", ttft.mean, early) : []),
    ...(e2e ? split("End to end", e2e.mean, [...wait, ...late], rest) : []),
    stages.length === 0 && note("Send stages_us with your events to see queue and prefill apart."),
  );
}

/**
 * @param {string} title
 * @param {number} wholeMs
 * @param {{label: string, color: string, size: number}[]} parts
 */
function split(title, wholeMs, parts, rest = { label: "not timed", color: "border" }) {
  const restMs = wholeMs - parts.reduce((sum, part) => sum + part.size, 0);
  const all = restMs > wholeMs / 1000 ? [...parts, { ...rest, size: restMs }] : parts;
  return [
    h("h3", {}, `${title}: `, h("b", {}, duration(wholeMs))),
    shareBar(all.map((part) => ({ ...part, text: duration(part.size) }))),
    restMs < -wholeMs / 100 &&
      note("These add up to more than the whole, so some overlap or lie outside it."),
  ];
}
