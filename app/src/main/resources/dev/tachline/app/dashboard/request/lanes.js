import { h, styled } from "../base/dom.js";
import { count, duration } from "../base/format.js";
import { linkTo } from "../base/location.js";
import { stageColor } from "../parts/budget.js";
import { intoRows, placeStages, prefillsDuring } from "./gaps.js";

/** @typedef {Span & {text: string, tip: string, color: string, href?: string}} Block */
/** @typedef {import("./gaps.js").Story} Story */

const MAX_ROWS = 4;

/** @param {Api.Prefill} prefill */
export function describePrefill({ tenant, uncached_input_tokens }) {
  return tenant === undefined
    ? "another tenant"
    : `${tenant}, ${count(uncached_input_tokens)} tokens`;
}

/**
 * What the request itself was doing.
 *
 * @param {Api.Request} request
 * @param {Span} view
 */
export function ownLanes(request, view) {
  const { ttft, ttfa, e2e } = request.latency_ms;
  /** @type {(name: string, color: string, from?: number, to?: number) => Block[]} */
  const block = (name, color, from, to) => {
    if (from === undefined || to === undefined || to <= from) {
      return [];
    }
    const text = `${name} ${duration(to - from)}`;
    return [{ from, to, color, text, tip: text }];
  };
  const phases = [
    ...block(ttft === undefined ? "no chunk for" : "first token", "series-high", 0, ttft ?? e2e),
    ...block("reasoning", "series-low", ttft, ttfa),
    ...block("answering", "series", ttfa ?? ttft, e2e),
  ];
  const stages = placeStages(request).flatMap(({ name, from, to }) =>
    block(name, stageColor(name), from, to),
  );
  return [
    phases.length > 0 && lane("Request", [phases], view),
    stages.length > 0 && lane("Stages", [stages], view),
  ];
}

/**
 * What else its node was doing. A prefill that ran through a stall is red.
 *
 * @param {Story} story
 * @param {Span} view
 */
export function prefillLane({ gaps, stallMs, prefills }, view) {
  const stalls = gaps.filter((gap) => gap.ms > stallMs);
  const blamed = new Set(stalls.flatMap((gap) => prefillsDuring(gap, prefills)));
  const blocks = prefills.map((prefill) => ({
    from: prefill.start_ms,
    to: prefill.end_ms,
    color: blamed.has(prefill) ? "bad" : "violet",
    text: describePrefill(prefill),
    tip:
      `Prefill for ${describePrefill(prefill)}: ${prefill.timed ? "" : "at most "}` +
      duration(prefill.end_ms - prefill.start_ms),
    href: prefill.request_id && linkTo("request", { id: prefill.request_id }),
  }));
  return blocks.length > 0 && lane("Other prefills", intoRows(blocks, MAX_ROWS), view, "prefills");
}

/**
 * @param {string} title
 * @param {Block[][]} rows
 * @param {Span} view
 */
function lane(title, rows, view, kind = "own") {
  /** @param {number} ms */
  const share = (ms) =>
    Math.max(0, Math.min(100, (100 * (ms - view.from)) / (view.to - view.from)));
  /** @param {Block} block */
  const draw = ({ from, to, text, tip, color, href }) => {
    const width = share(to) - share(from);
    // Hundreds of blocks would trap the keyboard. Those that matter are also in the stall table.
    const attributes = { href, tabindex: href && "-1", "data-tip": tip, "aria-label": href && tip };
    return styled(h(href ? "a" : "span", attributes, width > 5 && text), {
      left: `${share(from)}%`,
      width: `${width}%`,
      "--tone": `var(--${color})`,
    });
  };
  const inView = (/** @type {Block} */ block) => block.to > view.from && block.from < view.to;
  return h(
    "div",
    { class: `lane ${kind}` },
    h("span", { class: "muted" }, title),
    h(
      "div",
      {},
      ...rows.map((row) => h("div", { class: "track" }, ...row.filter(inView).map(draw))),
    ),
  );
}
